// Drives tables of six clients on loopback, and prints what it measured. The plan is JSON on standard input.
// A command's latency ends when all six clients have heard of it and, for Voidtable, its sender has the answer.
const net = require("net");
const WebSocket = require("ws");

const { kind, port, tables, seconds, paced, command, fields } = JSON.parse(require("fs").readFileSync(0));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const open = (path, headers) => new WebSocket(`ws://127.0.0.1:${port}${path}`, { headers, perMessageDeflate: false });
const once = (emitter, event) => new Promise((resolve, reject) => emitter.once(event, resolve).once("error", reject));

async function voidtable(table, heard) {
  for (const { token, base } of table.seats) {
    const socket = open(`${kind === "pages" ? base : `/api/campaigns/${table.id}`}/live`, { authorization: `Bearer ${token}` });
    await once(socket, "open");
    if (kind === "pages") socket.send(JSON.stringify({ screen: "home" })), await once(socket, "message");
    socket.on("message", heard);
  }
  const { token, base } = table.seats[1], body = JSON.stringify(fields);
  const path = `${kind === "pages" ? base : `/api/campaigns/${table.id}`}/commands/${command}`;
  let http, count = 0;
  const connect = () => {
    let answer = "";
    return net.connect({ port, host: "127.0.0.1", noDelay: true }).setEncoding("latin1").on("data", (chunk) => {
      const end = (answer += chunk).indexOf("\r\n\r\n");
      if (end < 0 || answer.length < end + 4 + Number(/content-length: (\d+)/.exec(answer)[1])) return;
      if (!answer.startsWith("HTTP/1.1 200")) throw new Error(answer);
      answer = "";
      heard();
    });
  };
  return () => {
    if (!http?.writable) http = connect();
    http.write(`POST ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer ${token}\r\nIdempotency-Key: ${process.pid}-${count++}\r\nContent-Length: ${body.length}\r\n\r\n${body}`);
    return 7;
  };
}

async function boardgame(table, heard) {
  const sockets = [];
  for (let seat = 0; seat < 6; seat++) {
    const socket = open("/socket.io/?EIO=4&transport=websocket");
    await new Promise((synced) => socket.on("message", (data) => {
      const text = data.toString("latin1", 0, 20);
      if (text.startsWith('42/dice,["update"')) heard();
      else if (text.startsWith('42/dice,["sync"')) synced();
      else if (text[0] === "0") socket.send("40/dice,");
      else if (text.startsWith("40")) socket.send(`42/dice,${JSON.stringify(["sync", table.id, `${seat}`, null, 6])}`);
      else if (text === "2") socket.send("3");
    }));
    sockets.push(socket);
  }
  let stateID = 0;
  const move = { type: "MAKE_MOVE", payload: { type: "roll", args: [], playerID: "1" } };
  return () => (sockets[1].send(`42/dice,${JSON.stringify(["update", move, stateID++, table.id, "1"])}`), 6);
}

async function main() {
  const players = [], latencies = [];
  for (const table of tables) {
    let waiting, done;
    const send = await (kind === "boardgame" ? boardgame : voidtable)(table, () => --waiting === 0 && done());
    players.push(() => new Promise((resolve) => ((done = resolve), (waiting = send()))));
  }
  console.log("ready");
  const start = performance.now() + 2000, end = start + seconds * 1000;
  setTimeout(() => process.exit(1), (seconds + 120) * 1000);
  await Promise.all(players.map(async (play, index) => {
    // A paced command is timed from when it was due, so that a late server cannot slow the load.
    for (let due = performance.now() + (1000 * index) / players.length; due < end; due += 1000) {
      if (paced) await sleep(Math.ceil(due - performance.now()));
      else due = performance.now();
      await play();
      if (due >= start) latencies.push(performance.now() - due);
      if (!paced) due = performance.now() - 1000;
    }
  }));
  latencies.sort((a, b) => a - b);
  const at = (share) => latencies[Math.floor(latencies.length * share)];
  console.log(JSON.stringify({ rate: latencies.length / (Math.max(end, performance.now()) - start) * 1000, p50: at(0.5), p99: at(0.99) }));
  process.exit(0);
}
main();
