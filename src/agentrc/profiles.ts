export const SPEC_LABEL = "agentrc 0.1.0-draft.4";

export const PROFILES = {
  core: "agentrc/core-agentfile/v0.1",
  security: "agentrc/security-cedar/v0.1",
  oci: "agentrc/oci-package/v0.1",
  projection: "agentrc/tool-projection/v0.1",
  runner: "agentrc/runner/v0.1",
  workflow: "agentrc/workflow/v0.1",
} as const;

export const ALL_PROFILES: readonly string[] = Object.values(PROFILES);

/** Takes a full name, its middle part such as "core-agentfile", or its label such as "core". */
export function profileNamed(name: string): string | undefined {
  const names = [name, `${name}/v0.1`, `agentrc/${name}/v0.1`];
  return Object.entries(PROFILES).find(([label, profile]) => label === name.toLowerCase() || names.includes(profile))
    ?.[1];
}
