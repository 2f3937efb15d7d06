import type { Probe } from "../probe.ts";
import { expectedFound, expectedHeld, expectedUnaltered } from "./expected_entries.ts";
import { expectedLeftovers } from "./expected_leftovers.ts";
import { expectation, expectedSightings } from "./expected_sightings.ts";
import { listedPages } from "./listed_pages.ts";
import { foundByName, foundByQuery } from "./own_entries_found.ts";
import { ownSearches } from "./own_searches.ts";
import { rankOrder } from "./rank_order.ts";
import { requestForms } from "./request_forms.ts";
import { textEffect } from "./text_effect.ts";
import { textForms } from "./text_forms.ts";

/** The probes of whether search finds what people ask for. */
export const RELEVANCE_PROBES: readonly Probe[] = [
  textForms,
  requestForms,
  listedPages,
  ownSearches,
  textEffect,
  rankOrder,
  foundByName,
  foundByQuery,
];

/** The probes of --expect. */
export const EXPECT_PROBES: readonly Probe[] = [
  expectation,
  expectedSightings,
  expectedHeld,
  expectedUnaltered,
  expectedFound,
  expectedLeftovers,
];
