import { join } from "node:path";
import { finishRelease, writeArchive } from "../../scripts/archive.ts";
import { findProgram, folder } from "./cli.ts";
import { serve } from "./http.ts";

export const ARCHIVE = `ard-check-${Deno.build.target}.tar.gz`;

/** A release of `executable`, served on loopback. */
export async function releaseServer(executable) {
  const files = folder();
  await writeArchive(executable, Deno.build.target, files.path);
  await finishRelease(files.path);
  const server = await serve(({ url }) =>
    Deno.readFile(files.file(new URL(url).pathname))
      .then((bytes) => new Response(bytes), () => new Response(null, { status: 404 }))
  );
  return { ...files, url: server.url, [Symbol.asyncDispose]: () => server.close().then(files[Symbol.dispose]) };
}

/** A machine with an empty home, and only the programs that a bare image with curl has: no Deno and no Node. */
export function bareMachine() {
  const machine = folder({ "home/.keep": "", "tmp/.keep": "", "bin/.keep": "" });
  for (const name of "sh bash curl tar gzip sha256sum uname mktemp mkdir rmdir rm cp mv chmod dirname".split(" ")) {
    Deno.symlinkSync(findProgram(name), join(machine.file("bin"), name));
  }
  return { ...machine, env: { PATH: machine.file("bin"), HOME: machine.file("home"), TMPDIR: machine.file("tmp") } };
}
