import assert from "node:assert/strict";
import { runProgram } from "./cli.ts";

/** Writes ca.pem, and a server.pem and server.key that it signed for 127.0.0.1, into a folder. */
export async function makePrivateCa(cwd) {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2";
  for (
    const rest of [
      "-subj /CN=test-ca -keyout ca.key -out ca.pem",
      "-subj /CN=server -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ]
  ) {
    const { code, stderr } = await runProgram(["openssl", ...`${request} ${rest}`.split(" ")], { cwd });
    assert.equal(code, 0, stderr);
  }
}
