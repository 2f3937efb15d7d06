const EXEMPTION_VARIABLES = ["NO_PROXY", "no_proxy"];

/** Whether the environment sends requests for this URL, whose host is a name, through a proxy. */
export function isProxied({ protocol, hostname }: URL): boolean {
  const names = [protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY", "ALL_PROXY"];
  if (!names.some((name) => Deno.env.get(name) || Deno.env.get(name.toLowerCase()))) return false;
  const exemptions = Deno.env.get("NO_PROXY") ?? Deno.env.get("no_proxy") ?? "";
  return !exemptions.toLowerCase().split(",").some((written) => {
    const domain = written.trim().replace(/^\./, "");
    return domain === "*" || hostname === domain || (domain !== "" && hostname.endsWith(`.${domain}`));
  });
}

export const EVERY_HOST = "*,0.0.0.0/0,::/0";

/** A client that uses no proxy for these hosts alone. Deno has no option for that, but reads them as it makes a client. */
export function createClientExempting(hosts: string, options: Deno.CreateHttpClientOptions): Deno.HttpClient {
  const saved = new Map(EXEMPTION_VARIABLES.map((name) => [name, Deno.env.get(name)]));
  for (const name of saved.keys()) Deno.env.set(name, hosts);
  try {
    return Deno.createHttpClient(options);
  } finally {
    for (const [name, value] of saved) {
      if (value === undefined) Deno.env.delete(name);
      else Deno.env.set(name, value);
    }
  }
}
