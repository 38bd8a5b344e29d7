import type { CodeHelp } from "../../../../../checks/kit/index.js";

export const EXPORT_CODES: Readonly<Record<string, CodeHelp>> = {
  "otlp-no-endpoint": {
    meaning: "No collector is named, and Vinaya has no default address.",
    cure: "Set OTEL_EXPORTER_OTLP_ENDPOINT to the address of the collector's HTTP port.",
  },
  "otlp-bad-setting": {
    meaning: "An OTEL_ variable has a value that cannot be used, so nothing was sent.",
    cure: "Correct the variable that the message names.",
  },
  "otlp-unavailable": {
    meaning: "The collector could not be reached, did not answer in time, or asked to be left alone.",
    cure: "Run the export again later. It goes on where it stopped.",
  },
  "otlp-refused": {
    meaning: "The address answered, and did not take the events. They are still unsent.",
    cure: "Correct the address or the credentials, or read the collector's log. Then run the export again.",
  },
  "export-busy": {
    meaning: "Another export to the same collector is running.",
    cure: "Run the export again once that one has ended.",
  },
  "export-interrupted": {
    meaning: "A signal stopped the export.",
    cure: "Run it again. It goes on where it stopped.",
  },
  "export-no-repository": {
    meaning: "An export was started outside a repository, where it cannot remember what it sent.",
    cure: "Run it in a clone, and name the event files by their paths.",
  },
  "export-record-newer": {
    meaning: "A later version of Vinaya wrote the record of what this collector has taken.",
    cure: "Upgrade Vinaya, or delete the record to send everything again.",
  },
  "export-record-unwritable": {
    meaning: "The record of what was sent cannot be written, so the export stopped.",
    cure: "Free some space or correct the folder's permissions, and run the export again.",
  },
};
