import {
  Command,
  CommanderError,
  InvalidArgumentError,
  Option,
} from 'commander';
import { isNamespaceName } from '@berth/manifests';
import { version } from '../package.json';
import { adopt } from './commands/adopt';
import { crds } from './commands/crds';
import { diff } from './commands/diff';
import { keygen } from './commands/keygen';
import { kustomize } from './commands/kustomize';
import { render } from './commands/render';
import { reseal } from './commands/reseal';
import { seal } from './commands/seal';
import { validate } from './commands/validate';
import { values } from './commands/values';
import { printable } from './Problem';
import { EXIT, type Terminal } from './Terminal';

const PATHS = [
  '[paths...]',
  'files, folders, or - for standard input, which is the default',
] as const;
const EXIT_CODES = `
Exit codes:
  0  done
  1  the input is invalid; for diff, there are differences
  2  the command could not run; for diff, also invalid input`;

/** Runs a command line, and resolves with its exit code. */
export async function run(args: string[], terminal: Terminal): Promise<number> {
  let code: number = EXIT.done;
  const program = new Command('berth')
    .description(
      "Checks and renders Berth's resources, for Git repositories and CI",
    )
    .version(version)
    .exitOverride()
    .showHelpAfterError('Run it with --help for the usage.')
    .addHelpText('afterAll', EXIT_CODES)
    .configureOutput({
      writeOut: terminal.print,
      writeErr: terminal.tell,
      outputError: (text, write) => write(text.replace(/^error:/, 'berth:')),
    });
  const add = <Options>(
    name: string,
    description: string,
    action: (options: Options, terminal: Terminal) => Promise<number>,
    ...sharedOptions: ((command: Command) => Command)[]
  ) => {
    const command = program.command(name).description(description);
    for (const addTo of sharedOptions) addTo(command);
    return command.action(async () => {
      code = await action(
        { ...command.opts(), paths: command.args } as Options,
        terminal,
      );
    });
  };

  add(
    'validate',
    'check resources, and report each fault with its file and line',
    validate,
    offline,
  )
    .addOption(format('text', 'json'))
    .option('--strict', 'fail on warnings too');
  add(
    'render',
    "print the objects that Berth's controllers make of resources",
    render,
    offline,
  )
    .addOption(format('yaml', 'json'))
    .option('--show-secrets', 'print the values of Secrets in place of masks');
  add(
    'diff',
    'show what applying the files would change in a cluster',
    diff,
    reading,
    connecting,
  ).addOption(format('text', 'json'));
  add(
    'adopt',
    'write the Paas and the labels that take existing namespaces in, and show what would change',
    adopt,
    configured,
    connecting,
  )
    .argument('[namespaces...]', 'each named <paas>-<key>')
    .requiredOption('--paas <name>', 'the Paas, new or not, that gets them')
    .option(
      '--quota <resource=amount>',
      "its budget, in place of the sum of the namespaces' quotas; repeatable",
      quotaEntry,
    )
    .option(
      '--from <file>',
      'a Paas to start from, with its groups, labels and so on',
    )
    .option('--apply', 'also write them to the cluster')
    .addOption(format('yaml', 'json'));
  add(
    'values',
    "merge an App's layers or, with no App, the given layers in order",
    values,
    reading,
  )
    .addOption(format('yaml', 'json'))
    .option(
      '--app <name>',
      'the App, as NAME or NAMESPACE/NAME, if there are several',
    )
    .option('--explain', 'say which layer set each value, and what it overrode')
    .option(
      '--secret <file>',
      "a file of values that counts as a Secret's; repeatable",
      repeated,
    )
    .option('--ignore-missing', 'leave out layers that are not among the files')
    .option('--show-secrets', 'print the values of Secrets in place of masks');
  add(
    'kustomize',
    'a KRM function that merges a ValuesPatch into a ConfigMap or Secret',
    kustomize,
  );
  add('seal', 'encrypt a secret for one Paas', seal)
    .argument('[file]', 'the secret; standard input by default')
    .requiredOption('--paas <name>', 'the only Paas that can use it')
    .requiredOption('--key <file>', "the cluster's public key, in PEM");
  add(
    'reseal',
    'seal the secrets in files again with a new key, and change nothing else in them',
    reseal,
  )
    .argument(...PATHS)
    .requiredOption('--key <file>', 'the new public key, in PEM')
    .requiredOption(
      '--private-key <file>',
      "a key in PEM that opens them, or the cluster's Secret of keys; repeatable",
      repeated,
    )
    .option(
      '--paas <name>',
      'the Paas of secrets whose file does not say; repeatable',
      repeated,
    )
    .option('--dry-run', 'say what would change, and write nothing');
  add('keygen', 'make the key pair that seals and opens Paas secrets', keygen)
    .option('--dir <folder>', 'where the two files go', '.')
    .addOption(
      new Option('--bits <bits>', 'the size of the key')
        .choices(['2048', '3072', '4096'])
        .default('4096'),
    );
  add(
    'crds',
    "print Berth's CRDs, and the objects that go with them",
    crds,
  ).addOption(format('yaml', 'json'));

  try {
    await program.parseAsync(args, { from: 'user' });
    return code;
  } catch (error) {
    if (error instanceof CommanderError)
      return error.exitCode === 0 ? EXIT.done : EXIT.failed;
    terminal.tell(`berth: ${printable((error as Error).message)}\n`);
    return EXIT.failed;
  }
}

function reading(command: Command): Command {
  return configured(command)
    .argument(...PATHS)
    .option(
      '--with <path>',
      'what the resources depend on, such as the PaasConfig; repeatable',
      repeated,
    )
    .option(
      '-n, --namespace <name>',
      'for objects that name none',
      namespaceName,
    );
}

function connecting(command: Command): Command {
  return command
    .option('--kubeconfig <file>', 'in place of KUBECONFIG and ~/.kube/config')
    .option('--context <name>', "in place of the kubeconfig's current context");
}

function configured(command: Command): Command {
  return command
    .option(
      '--config <file>',
      "Backstage's app-config.yaml, for the cluster's settings",
    )
    .option(
      '--cluster <name>',
      'which of its berth.clusters, if there are several',
    );
}

function offline(command: Command): Command {
  return reading(command)
    .option(
      '--without <group>',
      'an API group that the cluster lacks, such as istio.io; repeatable',
      repeated,
    )
    .option('--openshift', 'the cluster is OpenShift');
}

function format(...choices: string[]): Option {
  return new Option('-o, --output <format>', 'how to print')
    .choices(choices)
    .default(choices[0]);
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function quotaEntry(entry: string, earlier = {}): Record<string, string> {
  const [, resource, amount] =
    /^\s*([^=\s]+)\s*=\s*([^=\s]+)\s*$/.exec(entry) ?? [];
  if (amount) return { ...earlier, [resource]: amount };
  throw new InvalidArgumentError('Write one at a time, as in limits.cpu=8.');
}

function namespaceName(name: string): string {
  if (isNamespaceName(name)) return name;
  throw new InvalidArgumentError('Use lower-case letters, digits and hyphens.');
}
