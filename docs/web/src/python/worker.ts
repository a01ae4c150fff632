// Python. The first message brings its files, packed; each later one is a request.
import type { loadPyodide } from "pyodide";
import type { Reply, Request } from "./messages";

const reply = (message: Reply) => postMessage(message);

function unpacked(text = ""): Response {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

/** Whether the stack has room for some dozens more of Python's calls. Here an overflow is harmless. */
function hasRoom(): boolean {
  const descend = (calls: number): number => calls && 1 + descend(calls - 1);
  try {
    return descend(1200) > 0;
  } catch {
    return false;
  }
}

async function start(packed: Record<string, string>): Promise<(request: Request) => void> {
  const load = async (name: string) =>
    import(`data:text/javascript,${encodeURIComponent(await unpacked(packed[name]).text())}`);
  // Pyodide fetches its parts, so they are served from memory.
  globalThis.fetch = async (url) => unpacked(packed[String(url).split("/").pop() ?? ""]);
  const [loader, runtime] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const python = await (loader.loadPyodide as typeof loadPyodide)({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: runtime.default,
  });
  const ours = await unpacked(packed["pyclf.zip"]).arrayBuffer();
  python.FS.writeFile("/pyclf.zip", new Uint8Array(ours));
  const answer = python.runPython(
    "import sys; sys.path.append('/pyclf.zip'); import bridge; bridge.answer",
  );
  python.pyimport("bridge.stack").has_room = hasRoom;
  const send = (news: string) => reply(JSON.parse(news));
  return ({ call, files = [] }) => {
    const contents = python.toPy(new Map(files.map(({ name, bytes }) => [name, bytes])));
    const result = answer(JSON.stringify(call), contents, send);
    contents.destroy();
    reply({ kind: "answer", ...JSON.parse(result) });
  };
}

let serve: ((request: Request) => void) | undefined;
self.onmessage = async ({ data }) => {
  try {
    if (serve) return serve(data);
    serve = await start(JSON.parse(data));
    reply({ kind: "ready" });
  } catch (error) {
    reply({ kind: "broken", error: String(error) });
  }
};
