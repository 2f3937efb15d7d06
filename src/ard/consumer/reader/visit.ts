import { listen } from "../../../io/http/server.ts";
import { runShell, type ShellRun } from "../../../io/shell.ts";
import type { Entry } from "../../mock/entry.ts";
import { fileResponse, homePage, type HostedFile } from "../../mock/site_pieces.ts";
import { artifactAt } from "./artifacts.ts";

export interface Site {
  /** By path. The home page is a plain one unless it is given. */
  files: Record<string, HostedFile>;
  /** The Link header of the home page. */
  linkHeader?: string;
  /** One of these, at least, should be printed. */
  markers: Entry[];
  /** The path that holds the markers, where the question is whether it is fetched. */
  source?: string;
}

export interface Visit {
  site: Site;
  /** Such as "GET /robots.txt", each once. */
  requests: Set<string>;
  run: ShellRun;
}

export interface VisitOptions {
  timeoutSeconds: number;
  onListen?: (origin: string) => void;
  /** Stands in for the shell. */
  run?: typeof runShell;
}

/** Serves one site on loopback for as long as the command runs. */
export async function visit(command: string, build: (origin: string) => Site, options: VisitOptions): Promise<Visit> {
  const requests = new Set<string>();
  const server = await listen(({ method, url }) => {
    const { pathname } = new URL(url);
    // "{site}/" and a path that starts with a slash make two, which common servers merge.
    const path = pathname.replace(/\/+/g, "/");
    requests.add(`${method} ${path}`);
    const file = site.files[path] ?? (path === "/" ? homePage() : artifactAt(path));
    if (!file) return new Response("Not found\n", { status: 404 });
    const response = fileResponse(file);
    if (path === "/" && site.linkHeader) response.headers.set("link", site.linkHeader);
    return response;
  });
  const site: Site = build(server.url);
  try {
    options.onListen?.(server.url);
    const run = await (options.run ?? runShell)(command.replaceAll("{site}", server.url), {
      timeoutSeconds: options.timeoutSeconds,
    });
    return { site, requests, run };
  } finally {
    await server.close();
  }
}
