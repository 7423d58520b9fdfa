// Pages that draw as much as the hand does in other ways, and are timed beside it.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { builtWhole, root } from '../tests/page/support.js';

/** As many paths as 380 boxes have, all rewritten and reordered in each frame. */
export const REWRITING = `<svg width="1440" height="900" fill="#eee" stroke="#222"></svg><script>
const svg = document.querySelector('svg');
svg.innerHTML = ('<g>' + '<path/>'.repeat(6) + '</g>').repeat(380);
const parts = [...svg.children].map((group, index) => ({ group, index }));
requestAnimationFrame(function draw(now) {
  for (const part of parts) {
    const turn = now / 900 + part.index, reach = 60 + part.index * 1.4;
    const x = 720 + reach * Math.cos(turn), y = part.y = 450 + reach * 0.58 * Math.sin(turn);
    [...part.group.children].forEach((path, face) => path.setAttribute('d', 'M' + [0, 1, 2, 3].map(corner =>
      [x + 26 * Math.cos(turn + face + corner * 1.57), y + 26 * Math.sin(turn + face + corner * 1.57)].map(value => value.toFixed(2))).join('L') + 'Z'));
  }
  svg.append(...parts.sort((a, b) => a.y - b.y).map(part => part.group));
  requestAnimationFrame(draw);
});
</script>`;

/** A page may hold it more than once. */
export const ZDOG = `<div><canvas width="1440" height="900"></canvas><script src="${join(root, 'node_modules/zdog/dist/zdog.dist.js')}"></script><script>{
const scene = new Zdog.Illustration({ element: document.currentScript.parentNode.firstChild, rotate: { x: -0.615, y: 0.785 } });
const parts = Array.from({ length: 380 }, (_, index) => new Zdog.Box({
  addTo: scene, width: 40, height: 24, depth: 24, stroke: 1, color: '#eee', leftFace: '#bbb', frontFace: '#999',
  translate: { x: index % 20 * 40 - 400, z: Math.floor(index / 20) * 40 - 400 },
}));
requestAnimationFrame(function draw(now) {
  parts.forEach((part, index) => { part.rotate.x = now / 900 + index; });
  scene.updateRenderGraph();
  requestAnimationFrame(draw);
});
}</script></div>`;

/** The hand's own triangles through WebGL's depth buffer, turning. It has no lines and no print, so it is the least that WebGL would cost. */
export async function inWebGl() {
  const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(builtWhole('hand').glb)).buffer, '');
  const corners = /** @type {number[]} */ ([]);
  scene.updateMatrixWorld();
  scene.traverse(({ geometry, matrixWorld }) => {
    const placed = geometry?.toNonIndexed().applyMatrix4(matrixWorld).getAttribute('position').array ?? [];
    for (let index = 0; index < placed.length; index += 3) corners.push(placed[index], -placed[index + 2], placed[index + 1]);
  });
  const points = new Float32Array(corners);
  const reach = points.reduce((most, own) => Math.max(most, Math.abs(own)));
  return `<canvas width="1440" height="1000"></canvas><script>
const gl = document.querySelector('canvas').getContext('webgl2'), program = gl.createProgram();
const sources = [[gl.VERTEX_SHADER, \`in vec3 point; uniform float turn; out vec3 seen; void main() {
  vec3 own = point / ${reach.toFixed(4)}; own.xy *= mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
  seen = vec3(own.x, 0.58 * own.y + 0.82 * own.z - 0.4, 0.82 * own.y - 0.58 * own.z); gl_Position = vec4(seen * vec3(1.1, 1.6, 0.5), 1.0); }\`],
[gl.FRAGMENT_SHADER, 'in vec3 seen; out vec4 color; void main() { color = vec4(vec3(0.8 + 0.2 * normalize(cross(dFdx(seen), dFdy(seen))).y), 1.0); }']];
for (const [kind, source] of sources) {
  const shader = gl.createShader(kind);
  gl.shaderSource(shader, '#version 300 es\\nprecision highp float;' + source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);
gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.bufferData(gl.ARRAY_BUFFER, Uint8Array.from(atob('${Buffer.from(points.buffer).toString('base64')}'), own => own.charCodeAt(0)), gl.STATIC_DRAW);
gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
gl.enableVertexAttribArray(0);
[gl.DEPTH_TEST, gl.CULL_FACE].forEach(feature => gl.enable(feature));
requestAnimationFrame(function draw(now) {
  gl.uniform1f(gl.getUniformLocation(program, 'turn'), now / 900);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.drawArrays(gl.TRIANGLES, 0, ${points.length / 3});
  requestAnimationFrame(draw);
});
</script>`;
}
