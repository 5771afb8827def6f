import { count, h } from "./dom.js";

/** A card for each broker, with its copies of the partitions that the log below shows. */
export function brokers({ brokers, topics }, shown) {
  const all = topics.flatMap((topic) => topic.partitions);
  return h(
    "div",
    { class: "brokers" },
    brokers.map((broker) =>
      h(
        "article",
        { class: broker.up ? "broker" : "broker down", "data-broker": broker.name },
        h("h2", {}, broker.name, " ", h("span", { class: "state" }, broker.up ? "● up" : "✕ down")),
        h("ul", {}, shown.map((partition) => replica(broker, partition))),
        h("p", { class: "faint" }, leads(broker, all)),
      ),
    ),
  );
}

function replica(broker, partition) {
  if (!partition.replicas.includes(broker.id)) return null;
  const [look, role] =
    partition.leader === broker.id
      ? ["leader", "★ leader"]
      : partition.inSync.includes(broker.id)
        ? ["follower", "in sync"]
        : ["behind", "out of sync"];
  return h("li", { class: look }, h("b", {}, `P${partition.number}`), " ", role);
}

function leads(broker, partitions) {
  const led = partitions.filter((partition) => partition.leader === broker.id);
  return `leads ${count(led.length, "partition")} in all`;
}
