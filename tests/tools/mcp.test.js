// The MCP server, through the official client.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { COMMANDS, binary, cutaway, folder } from '../page/support.js';

for (const [kind, [command, ...first]] of Object.entries(COMMANDS)) describe(kind, () => {
  const [inside, outside] = ['inside', 'outside'].map(name => join(folder, `${kind}-${name}`));
  for (const place of [inside, outside]) {
    mkdirSync(place);
    cutaway(['new', join(place, 'figure.yaml')]);
  }
  const client = new Client({ name: 'test', version: '1' });
  before(() => client.connect(new StdioClientTransport({ command, args: [...first, 'mcp', '--root', inside] })));
  after(() => client.close());
  const call = (name, given) => client.callTool({ name, arguments: given });

  test('every tool answers', async () => {
    const file = 'figure.yaml';
    await client.ping();
    assert.deepEqual((await client.listTools()).tools.map(tool => tool.name).sort(), ['audit', 'build', 'capture', 'inspect', 'kit']);
    assert.equal((await call('audit', { file })).structuredContent.verdict, 'pass');
    assert.ok((await call('inspect', { file, time: 1, tour: true })).structuredContent.parts.length > 5);
    assert.ok(!(await call('build', { file, output: ['out/a.svg'], theme: 'dark' })).isError && existsSync(join(inside, 'out/a.svg')));
    const images = (await call('capture', { file, output: 'shots' })).content.filter(block => block.type === 'image');
    assert.ok(images.length >= 4 && images.every(image => image.data.startsWith('iVBOR')));
    assert.match((await call('kit', { name: 'dial' })).content[0].text, /needle/);
    await assert.rejects(call('audit', { file, colour: 1 }), /no argument/);
  });

  test('it has annotations, and results that every client shows', async () => {
    const { tools } = await client.listTools();
    assert.ok(tools.every(({ annotations }) => annotations.destructiveHint === false && annotations.openWorldHint === false));
    const drawn = await call('kit', { name: 'nut', output: 'nut.png', width: 200, 'content-only': true });
    assert.deepEqual([drawn.structuredContent, drawn.content.map(block => block.type)], [undefined, ['text', 'image']]);
    const { summary, parts } = (await call('inspect', { file: 'figure.yaml', summary: true, part: ['server'] })).structuredContent;
    assert.deepEqual([summary[0].id, parts.map(part => part.id)], ['base', ['server']]);
  });

  test('a cancelled build writes nothing', async () => {
    const cancelling = new AbortController();
    const given = { file: 'figure.yaml', output: ['cancelled.svg'], draft: true };
    const cancelled = client.callTool({ name: 'build', arguments: given }, undefined, { signal: cancelling.signal });
    cancelling.abort();
    await assert.rejects(cancelled);
    await call('build', { file: 'figure.yaml', output: ['wanted.svg', 'wanted.pdf'] });
    assert.deepEqual(['cancelled.svg', 'wanted.svg'].map(name => existsSync(join(inside, name))), [false, true]);
  });

  test('a wrong argument is refused as the command refuses its flag', async () => {
    const [file, output] = ['figure.yaml', 'a.svg'];
    const cases = [
      ['build', { file, output, width: 5 }, [file, '-o', output, '--width=5']],
      ['build', { file, output, theme: 'drak' }, [file, '-o', output, '--theme=drak']],
      ['build', { file, output, fps: [1, 2] }, [file, '-o', output, '--fps=1', '--fps=2']],
      ['build', { file, output, draft: 'yes' }, [file, '-o', output, '--draft=yes']],
      ['build', { file, output, theme: true }, [file, '-o', output, '--theme']],
      ['build', {}, []],
      ['inspect', { file: [file, 'other'] }, [file, 'other']],
      ['audit', { file: [] }, []],
      ['inspect', { file, time: 'soon' }, [file, '--time=soon']],
      ['inspect', { file, set: 'x' }, [file, '--set=x']],
      ['capture', { file, output: 'shots', part: true }, [file, '-o', 'shots', '--part']],
      ['kit', { output }, ['-o', output]],
    ];
    for (const [name, given, flags] of cases) {
      const refused = spawnSync(binary, [name, '--json', ...flags], { cwd: inside, encoding: 'utf8' });
      const result = await call(name, given);
      assert.deepEqual([result.isError, result.structuredContent], [true, JSON.parse(refused.stdout)]);
    }
  });

  test('it reads and writes only under its root', async () => {
    symlinkSync(outside, join(inside, 'link'));
    symlinkSync(join(outside, 'new.svg'), join(inside, 'dangling.svg'));
    writeFileSync(join(inside, 'font.yaml'), 'title: T\nfonts: [link/figure.yaml]\nparts: { a: { box: [9, 9, 9] } }');
    writeFileSync(join(inside, 'import.yaml'), `title: T\nimport: ../${kind}-outside/figure.yaml\nparts: { a: { box: [9, 9, 9] } }`);
    const reads = [`../${kind}-outside/figure.yaml`, join(outside, 'figure.yaml'), 'link/figure.yaml', 'font.yaml', 'import.yaml'].map(file => ['audit', { file }]);
    const writes = [`../${kind}-outside/a.svg`, 'link/a.svg', 'link/new/a.svg'].map(path => ['build', { file: 'figure.yaml', output: [path] }]);
    for (const [name, given] of [...reads, ...writes, ['capture', { file: 'figure.yaml', output: 'link' }]]) {
      const result = await call(name, given);
      assert.ok(result.isError && /outside the server's root/.test(result.content[0].text), JSON.stringify([given, result]));
    }
    await call('build', { file: 'figure.yaml', output: ['dangling.svg'] });
    assert.deepEqual(readdirSync(outside), ['figure.yaml']);
  });
});
