// The pool that a table is played against: some of its frequencies, or a profile of them all.
import { button, div, note } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { upload } from "./api.js";
import { fileButton, textField } from "./fields.js";
import { statusBox } from "./status.js";

const HELP =
  "Say how often people do things, or open the profile that “polarize hands --profile” writes. Each decision then shows how its seat should play against them.";

/** @param {ReturnType<typeof import("./address.js").studyOf>} study */
export function tablePool(study, solveAgain) {
  const leans = textField(study, "game lean", "Leans, parted by ;");
  const status = statusBox();
  const drop = button("", () => study.replace({ "game profile": "" }), "small");
  const again = button("Solve against this pool", solveAgain, "main");

  /** @param {File[]} files */
  function take([file]) {
    status.attempt(async () => {
      const { name } = await upload("table/profile", file);
      study.set({ "game profile": name });
    });
  }

  function show() {
    const { profile, lean } = study.under("game");
    leans.show("utg call 20%; btn raise, bb fold +15");
    drop.textContent = `Leave out ${profile}`;
    drop.hidden = !profile;
    again.hidden = !(profile || lean);
  }

  const files = div("controls", fileButton("Open a profile", take), drop);
  return { root: part("A pool", note(HELP), leans.root, files, status.root, again), show };
}
