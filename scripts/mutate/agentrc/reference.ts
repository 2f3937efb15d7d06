// Both come from one copy: a store of the unchanged reference would load agents without the mutant.
export { referenceImplementation, unclaimedProfiles } from "../../../src/agentrc/reference/adapter.ts";
export { Store } from "../../../src/agentrc/reference/store.ts";
