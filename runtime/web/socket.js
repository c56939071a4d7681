// The socket to the program's server. It comes back by itself when it is cut.

const RETRY_MS = 700;
/** The server speaks every five seconds. */
const LONGEST_SILENCE_MS = 20_000;

/** @param {Listener} listener @returns {Channel} */
export function openSocket(listener) {
  /** @type {WebSocket} */
  let socket;
  let isDenied = false;
  let silence = 0;

  function dial() {
    const query = `${location.hash.slice(1)}&languages=${listener.languages().join(",")}`;
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?${query}`);
    silence = setTimeout(giveUp, LONGEST_SILENCE_MS);
    socket.onopen = () => listener.report({ is: "online" });
    socket.onclose = giveUp;
    socket.onmessage = ({ data }) => {
      clearTimeout(silence);
      silence = setTimeout(giveUp, LONGEST_SILENCE_MS);
      /** @type {Push} */
      const message = JSON.parse(data);
      isDenied ||= message.type === "denied";
      listener.receive(message);
    };
  }

  // Closing a dead socket takes as long as its other end does to answer, so that is not waited for.
  function giveUp() {
    clearTimeout(silence);
    Object.assign(socket, { onopen: null, onclose: null, onmessage: null }).close();
    listener.lose();
    if (isDenied) return;
    listener.report({ is: "offline" });
    setTimeout(dial, RETRY_MS);
  }

  dial();
  return {
    send(data) {
      const isOpen = socket.readyState === WebSocket.OPEN;
      if (isOpen) socket.send(data);
      return isOpen;
    },
  };
}
