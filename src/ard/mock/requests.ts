import { parseJson } from "../../document/json/parse_text.ts";
import { faultSentence } from "../../document/json/schema_fault.ts";
import { type Bytes, concat, tooLarge } from "../../io/streams.ts";
import type { ListRequest } from "../model/registry_api.ts";
import { ARD_SCHEMAS } from "../model/schemas.ts";
import { ApiError } from "./api_error.ts";

const LARGEST_REQUEST = 64 * 1024;
// A client that is still sending would see a broken connection in place of the 413, so this much is read and dropped.
const MOST_DISCARDED = 64 * 1024 * 1024;

export async function readBody(request: Request): Promise<Bytes> {
  const chunks: Bytes[] = [];
  let size = 0;
  try {
    for await (const chunk of request.body ?? []) {
      if ((size += chunk.length) > MOST_DISCARDED) break;
      if (size <= LARGEST_REQUEST) chunks.push(chunk);
    }
  } catch {
    throw new ApiError(400, "the request body was cut off");
  }
  if (size > LARGEST_REQUEST) throw new ApiError(413, tooLarge("the request body", LARGEST_REQUEST).message);
  return concat(chunks);
}

/** The body, once it has passed the same schema that `ard-check schema` prints. */
export async function jsonBody<T>(request: Request, schema: "search-request" | "explore-request"): Promise<T> {
  const json = await parseJson(await readBody(request));
  if (json.problem) throw new ApiError(400, `the request body is not JSON: ${json.problem.message}`);
  const [fault] = ARD_SCHEMAS.explainer(schema).faults(json.value);
  if (fault) throw new ApiError(400, faultSentence(fault, "the request"));
  return json.value as T;
}

export function listRequest({ searchParams }: URL): ListRequest {
  const [size, pageToken, filter, orderBy] = ["pageSize", "pageToken", "filter", "orderBy"]
    .map((name) => searchParams.get(name) || undefined);
  if (size !== undefined && !/^[1-9]\d*$/.test(size)) {
    throw new ApiError(400, "pageSize must be an integer of at least 1");
  }
  return { pageSize: size === undefined ? undefined : Number(size), pageToken, filter, orderBy };
}
