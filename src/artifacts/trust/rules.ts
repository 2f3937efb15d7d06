import { described, type Rule, rulesOf } from "../../engine/rule.ts";
import { TRUST_PROFILE } from "../content_rules.ts";

const trustRule = rulesOf(TRUST_PROFILE);

export const digestForm: Rule = trustRule({
  id: "trust-digest-form",
  severity: "error",
  requirement: "A digest is an algorithm, a colon and lower-case hex. An algorithm weaker than SHA-256 is a warning.",
  why: "Verifiers refuse any other digest, so it protects nothing.",
  spec: "AI Catalog 0.9, Digest Format",
  example: described("A digest is 64 hex digits alone.", 'A digest is "sha256:" and 64 lower-case hex digits.'),
});

export const digestMatch: Rule = trustRule({
  id: "trust-digest",
  severity: "error",
  core: true,
  requirement: "The digest of an entry or subject is that of the bytes at url, or of data in its RFC 8785 form.",
  why: "A verifier takes a difference for tampering, and refuses the artifact.",
  spec: "AI Catalog 0.9, Subject Object",
  example: described("SKILL.md was edited after its digest was taken.", "The digest is that of the file as served."),
});

export const subjectMatch: Rule = trustRule({
  id: "trust-subject",
  severity: "error",
  core: true,
  requirement: "The subject of a trust manifest agrees with its entry on identifier, type, version and digest.",
  why: "Otherwise a manifest that was signed for one release could vouch for another.",
  spec: "AI Catalog 0.9, Entry Release Coverage",
  example: described("The entry has version 2.0.0, and its subject 1.0.0.", "Both have version 2.0.0."),
});

export const attestationDocument: Rule = trustRule({
  id: "trust-attestation",
  severity: "error",
  core: true,
  requirement: "An attestation's document exists and matches its digest. A wrong size is a warning.",
  why: "A verifier discards evidence that it cannot fetch, or that has changed.",
  spec: "ARD §4.5.2",
  example: described("audit.pdf was replaced, and the old digest stayed.", "The digest is that of the new audit.pdf."),
});

export const attestationClaim: Rule = trustRule({
  id: "trust-attestation-claim",
  informs: true,
  severity: "note",
  requirement: "What an attestation claims is true. ard-check cannot judge that, and reports it as not verified.",
  why: "A matching digest shows that a report is unchanged, but not who wrote it or what it says.",
  spec: "ARD §4.5.2",
  example: described("An entry lists an audit report, which a person has to read.", "An entry has no attestations."),
});

export const didDocument: Rule = trustRule({
  id: "trust-did-document",
  severity: "error",
  core: true,
  requirement:
    "A did:web identity has a DID document with its signing key. This is a warning unless a signature object needs it.",
  why: "Without that document, nobody can verify the identity or anything that it signs.",
  spec: "AI Catalog 0.9, did:web Signer Profile",
  example: described(
    "The identity is did:web:example.com, and https://example.com/.well-known/did.json answers 404.",
    'That address serves a JSON object whose id is "did:web:example.com".',
  ),
});

export const signatureValid: Rule = trustRule({
  id: "trust-signature",
  severity: "error",
  core: true,
  requirement:
    "A signature is well formed and verifies with its signer's did:web key. For a signature string, this is a warning.",
  why: "A signature that does not verify shows nothing of who published the entry, and may mean that it was altered.",
  spec: "ARD §4.5.2; AI Catalog 0.9, Signature Object",
  example: described("A trust manifest was edited after it was signed.", "It was signed again after the edit."),
});

export const signatureTime: Rule = trustRule({
  id: "trust-signature-time",
  severity: "warning",
  requirement: "A signature has been issued and has not expired.",
  why: "Verifiers accept a signature only from issuedAt until before expiresAt.",
  spec: "AI Catalog 0.9, Signature Acceptance and Time",
  example: described("expiresAt was last month.", "expiresAt is next year."),
});

export const signatureCoverage: Rule = trustRule({
  id: "trust-signature-coverage",
  severity: "warning",
  requirement: "A valid signature on an entry covers the artifact, or its digest.",
  why: "Otherwise the artifact can be swapped, and the signature still verifies.",
  spec: "AI Catalog 0.9, Entry Release Coverage",
  example: described("A signed trustManifest holds only an identity.", "It also holds a subject with a digest."),
});

export const signerNote: Rule = trustRule({
  id: "trust-signer",
  informs: true,
  severity: "note",
  requirement: "For each valid signature, the report says who signed and what the signature covers.",
  why: "Anyone can sign. Only did:web: and the publisher's own domain speaks for the publisher.",
  spec: "AI Catalog 0.9, did:web Publisher Profile",
  example: described("An entry has a valid signature, so a note names its signer.", "An entry has no signature."),
});

export const TRUST_RULES: Rule[] = [
  digestForm,
  digestMatch,
  subjectMatch,
  attestationDocument,
  attestationClaim,
  didDocument,
  signatureValid,
  signatureTime,
  signatureCoverage,
  signerNote,
];
