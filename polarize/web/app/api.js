// Calls to the server. Each resolves to its answer, or fails with the server's own reason.

export class Failure extends Error {
  constructor(reason, token = null) {
    super(reason);
    this.token = token;
  }
}

async function call(path, query, options) {
  let response;
  try {
    response = await fetch(`api/${path}?${new URLSearchParams(query)}`, options);
  } catch {
    throw new Failure(
      "polarize does not answer. If it was stopped, start it again; this address keeps your work after the #.",
    );
  }
  const isJson = response.headers.get("content-type") === "application/json";
  const answer = isJson ? await response.json() : { error: await response.text() };
  if (!response.ok) throw new Failure(answer.error ?? response.statusText, answer.token);
  return answer;
}

export function get(path, query = {}) {
  return call(path, query, {});
}

export function post(path, form = {}, query = {}) {
  const headers = { "content-type": "application/json" };
  return call(path, query, { method: "POST", headers, body: JSON.stringify(form) });
}

/** @param {File} file */
export function upload(path, file, query = {}) {
  const name = file.webkitRelativePath || file.name;
  return call(path, { name, ...query }, { method: "POST", body: file });
}

/**
 * Ask one question at a time, and of those that come meanwhile only the last. One that was just
 * answered is not asked again, and null is no question.
 * @param {string} path
 * @param {(answer: any, form: any) => void} onAnswer
 * @param {{busy: (is: boolean) => void, fail: (error: any) => void}} status
 */
export function follower(path, onAnswer, status) {
  let [wanted, asked, isWaiting] = ["", "", false];
  return async function follow(form, evenIfAnswered = false) {
    wanted = JSON.stringify(form);
    if (evenIfAnswered) asked = "";
    if (isWaiting) return;
    isWaiting = true;
    while (asked !== wanted) {
      asked = wanted;
      if (asked === "null") break;
      status.busy(true);
      try {
        const sent = JSON.parse(asked);
        const answer = await post(path, sent);
        if (wanted !== "null") onAnswer(answer, sent);
      } catch (error) {
        if (asked !== wanted) continue;
        asked = wanted = "";
        status.fail(error);
      }
    }
    isWaiting = false;
    status.busy(false);
  };
}
