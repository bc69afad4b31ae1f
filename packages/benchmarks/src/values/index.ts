import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { mergeLayers, readLayer, writeValues } from '@berth/manifests';
import { range, ROOT, scratchFolder } from '../harness';
import { median } from '../load';
import { report } from '../report';

const MIB = 1024 * 1024;
// On a shared machine, one round's ratio is off by up to a fifth.
const ROUNDS = 15;
const GROWTH = 10;

/** Each makes the n-th entry of a layer. All entries of a shape are equally long. */
const SHAPES: Record<string, (n: string, layer: number) => string> = {
  'nested maps': (n, layer) =>
    `service${n}:\n  image: {name: web, tag: v${layer}}\n  replicas: ${layer}\n  env:\n    MODE: plain\n`,
  'one flat map': (n, layer) => `key${n}: value${layer}\n`,
  'one long list': (n, layer) => `- name: item${n}\n  port: 808${layer}\n`,
};

function textOf(shape: string, bytes: number, layer: number): string {
  const entry = (n: number) => SHAPES[shape](String(n).padStart(6, '0'), layer);
  const entries = range(Math.floor(bytes / entry(0).length)).map(entry);
  return (shape === 'one long list' ? 'items:\n' : '') + entries.join('');
}

/** What a pass does, from the layers' text to the result's. */
function pass(texts: string[]): void {
  const layers = texts.map(values =>
    readLayer({ kind: 'ConfigMap', data: { values } }),
  );
  writeValues(mergeLayers(layers).values);
}

const mediansOf = (rounds: number[][]) =>
  [0, 1]
    .map(side => `${median(rounds.map(round => round[side])).toFixed(0)} ms`)
    .join(', ');

/** The small job runs ten times in a round, so that both pay for the garbage that they make. */
function compare(name: string, small: string[], large: string[]): void {
  const time = (texts: string[], times: number) => {
    global.gc!();
    const startedAt = performance.now();
    for (let run = 0; run < times; run++) pass(texts);
    return (performance.now() - startedAt) / times;
  };
  time(small, GROWTH);
  const rounds = range(ROUNDS).map(() => [time(small, GROWTH), time(large, 1)]);
  report(
    `${name} (${mediansOf(rounds)})`,
    median(rounds.map(([before, after]) => after / before)),
    { atMost: 12 },
  );
}

/** Both read the files, merge them and print the result. They take turns, so that a busy machine slows both. */
function compareWithHelm(name: string, texts: string[]): void {
  const folder = scratchFolder();
  mkdirSync(folder.path('templates'));
  folder.write('Chart.yaml', 'apiVersion: v2\nname: values\nversion: 1.0.0\n');
  folder.write('templates/values.yaml', '{{ toYaml .Values }}');
  const files = texts.map((text, at) => folder.write(`${at}.yaml`, text));
  const time = (command: string, ...args: string[]) => {
    const startedAt = performance.now();
    execFileSync(command, args, { stdio: 'ignore' });
    return performance.now() - startedAt;
  };
  // The first round may have to bundle the command.
  const [, ...rounds] = range(6).map(() => [
    time(`${ROOT}/scripts/bin/berth`, 'values', ...files),
    time('helm', 'template', folder.path(''), `--values=${files.join()}`),
  ]);
  folder.remove();
  report(
    `berth values over helm template, ${name} (${mediansOf(rounds)})`,
    median(rounds.map(([berth, helm]) => berth / helm)),
    { atMost: 1 },
  );
}

// Every layer overrides all of the one before, and adds a key of its own.
const stack = (count: number) =>
  range(count).map(n => `${textOf('nested maps', 2_048, n % 10)}own${n}: 1\n`);
compare('50 layers to 500', stack(50), stack(500));

for (const shape of Object.keys(SHAPES)) {
  const pair = (bytes: number) =>
    [1, 2].map(layer => textOf(shape, bytes, layer));
  compare(
    `two layers of ${shape}, 0.1 MiB to 1 MiB`,
    pair(MIB / GROWTH),
    pair(MIB),
  );
  compareWithHelm(`two layers of ${shape}, 1 MiB`, pair(MIB));
}
