import { attempt, IoFailure } from "../../io/failure.ts";
import { parseJson } from "../../io/json/document.ts";
import { faultSentence } from "../../io/json/schema.ts";
import { readLimited } from "../../io/streams.ts";
import type { ListRequest } from "../registry_api.ts";
import { ARD_SCHEMAS } from "../schemas.ts";
import { ApiError } from "./api_error.ts";

export const LARGEST_REQUEST = 64 * 1024;

export async function readBody(request: Request): Promise<Uint8Array> {
  if (!request.body) return new Uint8Array();
  const bytes = await attempt(readLimited(request.body, LARGEST_REQUEST, "the request body")).catch(() => {
    throw new ApiError(400, "the request body was cut off");
  });
  if (bytes instanceof IoFailure) throw new ApiError(413, bytes.message);
  return bytes;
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
