// The page's two lines to the demo: a stream of the whole scene, and one request for each action.

const RECONNECT_MS = 1000;

export function watch(onScene, onLost) {
  const socket = new WebSocket(`ws://${location.host}/scene`);
  socket.onmessage = (event) => onScene(JSON.parse(event.data));
  socket.onclose = () => {
    onLost();
    setTimeout(watch, RECONNECT_MS, onScene, onLost);
  };
}

/** Resolves to the answer, or to `{ error }` with words for the visitor. */
export async function act(action) {
  try {
    const response = await fetch("/act", { method: "POST", body: JSON.stringify(action) });
    return await response.json();
  } catch {
    return { error: "Нет связи с демо" };
  }
}
