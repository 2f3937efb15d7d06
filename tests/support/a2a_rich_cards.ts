import { base64url } from "jose";

const at = (path) => `https://ferries.example.com/${path}`;
const scopes = { book: "Books a crossing" };
const FLOWS = {
  authorizationCode: { authorizationUrl: at("authorize"), tokenUrl: at("token"), refreshUrl: at("refresh"), scopes },
  clientCredentials: { tokenUrl: at("token"), refreshUrl: at("refresh"), scopes },
  implicit: { authorizationUrl: at("authorize"), refreshUrl: at("refresh"), scopes },
  password: { tokenUrl: at("token"), refreshUrl: at("refresh"), scopes },
};
const description = "Ask the ticket office for access.";
const BEARER = { description, scheme: "bearer", bearerFormat: "JWT" };
const OPEN_ID = { description, openIdConnectUrl: at("openid") };
const oauth = (flows) => ({ description, oauth2MetadataUrl: at("metadata"), flows });

const SKILL = {
  id: "book",
  name: "Booking",
  description: "Books a place on a ferry.",
  tags: ["ferry"],
  examples: ["Two bicycles on the morning boat"],
  inputModes: ["text/plain"],
  outputModes: ["application/pdf"],
};
const CAPABILITIES = {
  streaming: false,
  pushNotifications: true,
  extensions: [{ uri: at("fares"), description: "Quotes fares.", required: true, params: { currency: "EUR" } }],
};
const COMMON = {
  name: "Ferry desk",
  description: "Sells ferry tickets.",
  version: "3.0.0",
  provider: { organization: "Island Ferries", url: at("") },
  documentationUrl: at("manual"),
  iconUrl: at("boat.svg"),
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  signatures: [{
    protected: base64url.encode(JSON.stringify({ alg: "ES256", typ: "JOSE", kid: "desk" })),
    signature: "c2lnbmF0dXJl",
    header: { issued: "winter" },
  }],
};

const security = [{ account: ["book"] }];
const securityRequirements = [{ schemes: { account: { list: ["book"] } } }];

/** For each version, a card with every member that it defines. Each goes through JSON, so that it shares no parts. */
export const RICH_CARDS = JSON.parse(JSON.stringify({
  "0.3": {
    ...COMMON,
    url: at("rpc"),
    protocolVersion: "0.3.0",
    preferredTransport: "JSONRPC",
    additionalInterfaces: [{ url: at("rest"), transport: "HTTP+JSON" }],
    capabilities: { ...CAPABILITIES, stateTransitionHistory: true },
    supportsAuthenticatedExtendedCard: false,
    skills: [{ ...SKILL, security }],
    security,
    securitySchemes: {
      pass: { type: "apiKey", description, in: "query", name: "pass" },
      bearer: { type: "http", ...BEARER },
      account: { type: "oauth2", ...oauth(FLOWS) },
      staff: { type: "openIdConnect", ...OPEN_ID },
      kiosk: { type: "mutualTLS", description },
    },
  },
  "1.0": {
    ...COMMON,
    supportedInterfaces: [{ url: at("rest"), protocolBinding: "HTTP+JSON", protocolVersion: "1.0", tenant: "west" }],
    capabilities: { ...CAPABILITIES, extendedAgentCard: false },
    skills: [{ ...SKILL, securityRequirements }],
    securityRequirements,
    securitySchemes: {
      pass: { apiKeySecurityScheme: { description, location: "query", name: "pass" } },
      bearer: { httpAuthSecurityScheme: BEARER },
      account: {
        oauth2SecurityScheme: oauth({ authorizationCode: { ...FLOWS.authorizationCode, pkceRequired: true } }),
      },
      partner: { oauth2SecurityScheme: { flows: { clientCredentials: FLOWS.clientCredentials } } },
      browser: { oauth2SecurityScheme: { flows: { implicit: FLOWS.implicit } } },
      office: { oauth2SecurityScheme: { flows: { password: FLOWS.password } } },
      gate: {
        oauth2SecurityScheme: { flows: { deviceCode: { ...FLOWS.password, deviceAuthorizationUrl: at("gate") } } },
      },
      staff: { openIdConnectSecurityScheme: OPEN_ID },
      kiosk: { mtlsSecurityScheme: { description } },
    },
  },
}));

/** Values that break, or nearly break, the rule that a 1.0 message makes only one of its choices. */
export const RIVAL_CHOICES = [
  { mtlsSecurityScheme: {}, httpAuthSecurityScheme: BEARER },
  { mtlsSecurityScheme: null, httpAuthSecurityScheme: BEARER },
  { implicit: {}, password: {} },
];
