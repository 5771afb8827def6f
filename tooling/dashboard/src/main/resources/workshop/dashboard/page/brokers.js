import { count, h } from "./dom.js";

const STATES = { UP: "● up", DOWN: "✕ down", UNKNOWN: "? unknown" };

/** A card for each broker, with its copies of the partitions that the log below shows. */
export function brokers({ brokers, controller, topics }, shown) {
  const all = topics.flatMap((topic) => topic.partitions);
  const isController = (broker) => broker.id === controller?.id;
  return h(
    "div",
    { class: "brokers" },
    brokers.map((broker) =>
      card(
        broker,
        h("ul", {}, shown.map((partition) => replica(broker, partition))),
        h("p", { class: "faint", title: "Of the topics in the list above" }, leads(broker, all), isController(broker) && " · also the controller"),
      ),
    ),
    brokers.length > 0 && !brokers.some(isController) && controllerCard(controller),
  );
}

function card({ name, state }, ...content) {
  return h(
    "article",
    { class: `broker ${state.toLowerCase()}`, "data-broker": name },
    h("h2", {}, name, " ", h("span", { class: "state" }, STATES[state])),
    content,
  );
}

function controllerCard(controller) {
  const text = !controller
    ? "The cluster has not said which it is."
    : controller.state === "UP"
      ? "It elects leaders, and records which replicas are in sync."
      : "While it does not answer, leaders and in-sync replicas cannot change, even if a broker dies.";
  return card(controller ?? { name: "controller", state: "UNKNOWN" }, h("p", { class: "faint" }, text));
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
