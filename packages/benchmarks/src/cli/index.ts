import { execFileSync } from 'node:child_process';
import { report } from '../report';

const RUNS = 9;

// `scripts/bench` runs this in the package's folder, with the checkout's `berth` on PATH.
for (const args of [
  ['--help'],
  ['validate', 'examples/application.yaml'],
  ['render', 'examples/demo/projects.yaml'],
  ['values', 'examples/layered-config/app.yaml'],
]) {
  const seconds = Array.from({ length: RUNS }, () => {
    const startedAt = performance.now();
    execFileSync('berth', args, { cwd: '../..', stdio: 'pipe' });
    return (performance.now() - startedAt) / 1_000;
  }).sort((a, b) => a - b);
  report(`seconds for "berth ${args.join(' ')}"`, seconds[RUNS >> 1], {
    atMost: 0.5,
  });
}
