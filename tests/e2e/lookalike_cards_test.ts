import assert from "node:assert/strict";
import { cliJson, folder } from "../support/cli.ts";

const FILES = [
  ["a/.well-known/agent.json", { name: "Port", description: "A site.", links: {} }, "pass", ["artifact-type"]],
  ["b/.well-known/agent.json", { url: "/", flows: [], owner: "x", terms: "y" }, "pass", ["artifact-type"]],
  ["c/.well-known/mcp.json", { mcpServers: {} }, "pass", ["artifact-type"]],
  ["d/.well-known/mcp.json", { name: "Port", url: "https://example.com/mcp" }, "pass", ["mcp-card-shape"]],
  ["e/.well-known/agent.json", { name: "Port", url: "https://example.com/a2a" }, "fail"],
  ["f/.well-known/agent.json", { a: 1, b: 2, skills: [{ id: "tides" }] }, "fail"],
  ["g/.well-known/agent-card.json", { name: "Port", links: {} }, "fail"],
  ["h/.well-known/agent.json", { name: "Port", skills: ["tides"], capabilities: ["search"] }, "pass", [
    "artifact-type",
  ]],
];
const project = () => folder(Object.fromEntries(FILES.map(([path, json]) => [path, JSON.stringify(json)])));

Deno.test("in a folder, a file with only a card's name draws one warning, and a broken card fails", async () => {
  using work = project();
  const { report } = await cliJson(["artifact", "."], { cwd: work.path });
  for (const [path, , verdict, rules] of FILES) {
    const result = report.targets.find(({ target }) => target === path);
    assert.equal(result.verdict, verdict, path);
    if (rules) assert.deepEqual(result.findings.map(({ rule }) => rule), rules, path);
  }
  assert.equal(report.targets[0].standing, "not-verified");
});

Deno.test("such a file fails with one error when it is named", async () => {
  using work = project();
  const { code, target } = await cliJson(["artifact", FILES[0][0]], { cwd: work.path });
  assert.deepEqual([code, target.findings.length], [1, 1]);
  assert.match(target.findings[0].message, /named like an A2A agent card, but does not look like one/);
});
