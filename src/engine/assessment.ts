export { Recorder as Assessment } from "./recorder.ts";
