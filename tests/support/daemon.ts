/** Starts a server program and waits until it accepts connections on `port`. */
export async function daemon([program, ...args], port, options = {}) {
  const child = new Deno.Command(program, { args, stdout: "null", stderr: "null", ...options }).spawn();
  for (let tries = 0;; tries++) {
    try {
      (await Deno.connect({ hostname: "127.0.0.1", port })).close();
      break;
    } catch (error) {
      if (tries === 400) throw error;
      await new Promise((resume) => setTimeout(resume, 25));
    }
  }
  return {
    async [Symbol.asyncDispose]() {
      child.kill();
      await child.status;
    },
  };
}
