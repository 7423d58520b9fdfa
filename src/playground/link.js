// A link that holds the source, deflated, after its `#`. No server sees that part.

const PREFIX = '#source=';
/** The engine reads no more, and a short link can inflate to far more. */
const MOST_BYTES = 2 << 20;

/** @param {string} source */
export async function linkTo(source) {
  const deflated = await new Response(new Blob([source]).stream().pipeThrough(new CompressionStream('deflate-raw'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), byte => String.fromCharCode(byte)).join(''));
  return new URL(PREFIX + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''), location.href).href;
}

/** Gives nothing if the link holds none, and throws if it is damaged. @param {string} hash */
export async function sourceIn(hash) {
  if (!hash.startsWith(PREFIX)) return undefined;
  const deflated = Uint8Array.from(atob(hash.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/')), sign => sign.charCodeAt(0));
  let length = 0;
  const limit = new TransformStream({
    transform: (chunk, stream) => (length += chunk.length) > MOST_BYTES ? stream.error(new RangeError()) : stream.enqueue(chunk),
  });
  return new Response(new Blob([deflated]).stream().pipeThrough(new DecompressionStream('deflate-raw')).pipeThrough(limit)).text();
}
