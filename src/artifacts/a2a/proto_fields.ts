import { isObject, type JsonObject } from "../../document/json/value.ts";

/** A field of the Protocol Buffers message that an A2A 1.0 card stands for. */
export interface Field {
  /** It is marked required or optional, or is one choice of several, so its default value is still written. */
  keepsDefault?: boolean;
  isRequired?: boolean;
  /** The fields of its value, or of each item when it is an array or a map. */
  message?: Message;
  isMap?: boolean;
  /** Only one such field of a message can be set. */
  isChoice?: boolean;
}

export type Message = Record<string, Field>;

const PLAIN: Field = {};
const KEPT: Field = { keepsDefault: true };
const REQUIRED: Field = { ...KEPT, isRequired: true };
const SCOPES: Field = { ...REQUIRED, isMap: true };
const required = (message: Message): Field => ({ ...REQUIRED, message });
const choice = (message: Message): Field => ({ ...KEPT, message, isChoice: true });

const SECURITY_REQUIREMENTS: Field = { message: { schemes: { isMap: true, message: { list: PLAIN } } } };

const OAUTH_FLOWS: Message = {
  authorizationCode: choice({
    authorizationUrl: REQUIRED,
    tokenUrl: REQUIRED,
    refreshUrl: PLAIN,
    scopes: SCOPES,
    pkceRequired: PLAIN,
  }),
  clientCredentials: choice({ tokenUrl: REQUIRED, refreshUrl: PLAIN, scopes: SCOPES }),
  implicit: choice({ authorizationUrl: PLAIN, refreshUrl: PLAIN, scopes: PLAIN }),
  password: choice({ tokenUrl: PLAIN, refreshUrl: PLAIN, scopes: PLAIN }),
  deviceCode: choice({ deviceAuthorizationUrl: REQUIRED, tokenUrl: REQUIRED, refreshUrl: PLAIN, scopes: SCOPES }),
};

const SECURITY_SCHEME: Message = {
  apiKeySecurityScheme: choice({ description: PLAIN, location: REQUIRED, name: REQUIRED }),
  httpAuthSecurityScheme: choice({ description: PLAIN, scheme: REQUIRED, bearerFormat: PLAIN }),
  oauth2SecurityScheme: choice({ description: PLAIN, flows: required(OAUTH_FLOWS), oauth2MetadataUrl: PLAIN }),
  openIdConnectSecurityScheme: choice({ description: PLAIN, openIdConnectUrl: REQUIRED }),
  mtlsSecurityScheme: choice({ description: PLAIN }),
};

export const CARD_MESSAGE: Message = {
  name: REQUIRED,
  description: REQUIRED,
  version: REQUIRED,
  supportedInterfaces: required({ url: REQUIRED, protocolBinding: REQUIRED, tenant: PLAIN, protocolVersion: REQUIRED }),
  provider: { message: { url: REQUIRED, organization: REQUIRED } },
  documentationUrl: KEPT,
  iconUrl: KEPT,
  capabilities: required({
    streaming: KEPT,
    pushNotifications: KEPT,
    extendedAgentCard: KEPT,
    extensions: { message: { uri: PLAIN, description: PLAIN, required: PLAIN, params: PLAIN } },
  }),
  securitySchemes: { isMap: true, message: SECURITY_SCHEME },
  securityRequirements: SECURITY_REQUIREMENTS,
  signatures: { message: { protected: REQUIRED, signature: REQUIRED, header: PLAIN } },
  defaultInputModes: REQUIRED,
  defaultOutputModes: REQUIRED,
  skills: required({
    id: REQUIRED,
    name: REQUIRED,
    description: REQUIRED,
    tags: REQUIRED,
    examples: PLAIN,
    inputModes: PLAIN,
    outputModes: PLAIN,
    securityRequirements: SECURITY_REQUIREMENTS,
  }),
};

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

/** The field that a key stands for, since Protocol Buffers also reads snake_case. */
export function fieldName(key: string, message: Message): string | undefined {
  if (Object.hasOwn(message, key)) return key;
  return key.includes("_") ? Object.keys(message).find((name) => snakeCase(name) === key) : undefined;
}

/** Applies `change` to each message that a field's value holds. */
export function mapMessages(
  value: unknown,
  field: Field,
  change: (object: JsonObject, message: Message) => unknown,
): unknown {
  const { message, isMap } = field;
  if (!message) return value;
  const one = (item: unknown): unknown => isObject(item) ? change(item, message) : item;
  if (Array.isArray(value)) return value.map(one);
  if (!isMap || !isObject(value)) return one(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, one(item)]));
}
