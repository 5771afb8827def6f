// What the reader has chosen to see. It is kept in the address, so a reload and Back both work.

import { FORMATS } from "./bytes.js";

export const ISOLATION_LEVELS = ["read_uncommitted", "read_committed"];
export const PARTITIONS_PER_PAGE = 6;
export const PARTITIONS_IN_OVERVIEW = 100;

/** A parameter that cannot be read counts as missing. */
export function currentView() {
  const address = new URLSearchParams(location.search);
  const matching = (name, pattern) => address.get(name)?.match(pattern)?.[0];
  const choice = (name, choices) => choices.find((it) => it === address.get(name)) ?? choices[0];
  const partition = Number(matching("partition", /^\d{1,6}$/) ?? 0);
  return {
    topic: address.get("topic") ?? "",
    partition: partition - (partition % PARTITIONS_PER_PAGE),
    /** An offset in the first row, for each partition that does not follow its end. */
    from: Object.fromEntries(
      [...address]
        .filter(([name, value]) => /^from\d{1,6}$/.test(name) && /^\d{1,15}$/.test(value))
        .map(([name, value]) => [Number(name.slice("from".length)), Number(value)]),
    ),
    /** These two are as in "2:15", for partition 2 and offset 15. */
    mark: matching("mark", /^\d{1,6}:\d{1,15}$/),
    open: matching("open", /^\d{1,6}:\d{1,15}$/),
    keys: choice("keys", FORMATS),
    isolation: choice("isolation", ISOLATION_LEVELS),
  };
}

/** The parameters that say nothing about any other topic. */
export function startOf(topic) {
  return { topic, partition: 0, from: {}, mark: undefined, open: undefined };
}

export function parametersOf({ topic, partition, from, mark, open, keys, isolation }) {
  const all = {
    topic,
    partition: partition || undefined,
    ...Object.fromEntries(Object.entries(from).map(([number, offset]) => [`from${number}`, offset])),
    mark,
    open,
    keys: keys === FORMATS[0] ? undefined : keys,
    isolation: isolation === ISOLATION_LEVELS[0] ? undefined : isolation,
  };
  return new URLSearchParams(Object.entries(all).filter(([, value]) => value !== undefined));
}
