import { follow, showJoin, showSummary } from "./summary.js";

const LESSONS_THAT_FIT = 10;

follow(location.pathname.replaceAll("/", ""), "projector", (summary) => {
  showJoin([location.origin + location.pathname]);
  showSummary(summary, LESSONS_THAT_FIT);
});
