import type { Trial } from "./trial.ts";

export interface State {
  name: string;
  type: "Task" | "Choice";
  [field: string]: unknown;
}

export function task(name: string, agent: string, next?: string): State {
  return { name, type: "Task", agent, ...next ? { next } : { end: true } };
}

export async function writeWorkflow(trial: Trial, startAt: string, states: State[]): Promise<string> {
  const { stringify } = await import("yaml");
  const workflow = {
    apiVersion: "agentrc.workflow/v0.1",
    kind: "AgentWorkflow",
    metadata: { name: trial.draw.word() },
    spec: { startAt, states: Object.fromEntries(states.map(({ name, ...state }) => [name, state])) },
  };
  return trial.write(`${trial.draw.word()}.yaml`, stringify(workflow, { lineWidth: 0 }));
}
