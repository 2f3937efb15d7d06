import card from "../../../schemas/a2a-card.schema.json" with { type: "json" };
import endpoints03 from "../../../schemas/a2a-endpoints-0.3.schema.json" with { type: "json" };
import endpoints10 from "../../../schemas/a2a-endpoints-1.0.schema.json" with { type: "json" };
import members03 from "../../../schemas/a2a-members-0.3.schema.json" with { type: "json" };
import members10 from "../../../schemas/a2a-members-1.0.schema.json" with { type: "json" };
import { SchemaSet } from "../../document/json/schema_set.ts";

export const A2A_SCHEMAS = new SchemaSet({
  "a2a-card": card,
  "a2a-endpoints-0.3": endpoints03,
  "a2a-endpoints-1.0": endpoints10,
  "a2a-members-0.3": members03,
  "a2a-members-1.0": members10,
});
