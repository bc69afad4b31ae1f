import { mkdirSync, writeFileSync } from 'node:fs';
import https from 'node:https';
import { join } from 'node:path';
import { freePorts, LOOPBACK } from '../loopback';
import { Program } from '../Program';
import { kubeconfigFor } from './kubeconfig';
import {
  createAuthority,
  ensureSigningKey,
  type Authority,
  type KeyPair,
} from './pki';

type Flags = Record<string, string | number | boolean>;

/** Where the programs run, if not on the machine itself. */
export interface Host {
  /** The command that runs a program there. */
  enter(command: string, args: string[]): { command: string; args: string[] };
  /** Further names and addresses of the API server. */
  names: string[];
  /** By program, the flags that differ there. */
  flags: Record<string, Flags | undefined>;
}

interface Setup {
  folder: string;
  /** Data that nobody will open again need not be shut down with care. */
  disposable: boolean;
  ports: { api: number; etcd: number; etcdPeer: number };
  authority: Authority;
  admin: KeyPair;
  host?: Host;
}

/** The real `etcd`, API server, controller manager and scheduler, on loopback and behind TLS. */
export class ControlPlane {
  /** Resolves if a program ends without being asked to. */
  readonly crashed: Promise<Error>;
  private reportCrash!: (error: Error) => void;
  private readonly programs = new Map<string, Program>();

  private constructor(private readonly setup: Setup) {
    this.crashed = new Promise(resolve => {
      this.reportCrash = resolve;
    });
  }

  /** Writes this run's certificates and kubeconfig. Nothing runs yet. */
  static async prepare(
    folder: string,
    disposable: boolean,
    host?: Host,
  ): Promise<ControlPlane> {
    for (const part of ['pki', 'logs'])
      mkdirSync(join(folder, part), { recursive: true, mode: 0o700 });
    const [api, etcd, etcdPeer] = await freePorts(3);
    const authority = await createAuthority('berth-local');
    const admin = await authority.issue('local-admin', {
      group: 'system:masters',
    });
    const plane = new ControlPlane({
      folder,
      disposable,
      ports: { api, etcd, etcdPeer },
      authority,
      admin,
      host,
    });

    const server = await authority.issue('control-plane', {
      names: host?.names,
    });
    const files = {
      'ca.crt': authority.cert,
      'server.crt': server.cert,
      'server.key': server.key,
    };
    for (const [name, text] of Object.entries(files))
      writeFileSync(plane.pki(name), text, { mode: 0o600 });
    ensureSigningKey(plane.pki('service-accounts.key'));
    writeFileSync(
      plane.kubeconfig,
      kubeconfigFor({ url: plane.url, ca: authority.cert }, admin),
      { mode: 0o600 },
    );
    return plane;
  }

  get url(): string {
    return `https://${LOOPBACK}:${this.setup.ports.api}`;
  }

  /** The ports of loopback that this process calls. */
  get clientPorts(): number[] {
    return [this.setup.ports.api, this.setup.ports.etcd];
  }

  get authority(): Authority {
    return this.setup.authority;
  }

  /** The path of the administrator's kubeconfig. */
  get kubeconfig(): string {
    return join(this.setup.folder, 'kubeconfig');
  }

  async startEtcd(signal?: AbortSignal): Promise<void> {
    const { folder, ports } = this.setup;
    const clientUrl = `https://${LOOPBACK}:${ports.etcd}`;
    const tls = {
      'cert-file': this.pki('server.crt'),
      'key-file': this.pki('server.key'),
      'trusted-ca-file': this.pki('ca.crt'),
      'client-cert-auth': true,
    };
    const etcd = this.run('etcd', {
      'data-dir': join(folder, 'etcd'),
      'listen-client-urls': clientUrl,
      'advertise-client-urls': clientUrl,
      'listen-peer-urls': `https://${LOOPBACK}:${ports.etcdPeer}`,
      // A lone member never dials this, and it must stay the same between runs.
      'initial-advertise-peer-urls': `https://${LOOPBACK}:1`,
      'initial-cluster': `default=https://${LOOPBACK}:1`,
      ...tls,
      ...Object.fromEntries(
        Object.entries(tls).map(([flag, value]) => [`peer-${flag}`, value]),
      ),
      'heartbeat-interval': 20,
      'election-timeout': 200,
      logger: 'zap',
      'log-level': 'warn',
    });
    await etcd.until(() => this.probe(`${clientUrl}/health`), { signal });
  }

  async startApiServer(signal?: AbortSignal, flags?: Flags): Promise<void> {
    const { ports } = this.setup;
    const [ca, cert, key] = ['ca.crt', 'server.crt', 'server.key'].map(name =>
      this.pki(name),
    );
    const server = this.run('kube-apiserver', {
      'bind-address': LOOPBACK,
      'advertise-address': LOOPBACK,
      'secure-port': ports.api,
      // The `kubernetes` Service cannot have a loopback endpoint.
      'endpoint-reconciler-type': 'none',
      'service-cluster-ip-range': '10.96.0.0/16',
      'authorization-mode': 'RBAC',
      // With no node lifecycle controller, nothing would lift a new node's taint.
      'disable-admission-plugins': 'TaintNodesByCondition',
      // OpenShift has this on. It asks for rights that a plain cluster does not.
      'enable-admission-plugins': 'OwnerReferencesPermissionEnforcement',
      'tls-cert-file': cert,
      'tls-private-key-file': key,
      'client-ca-file': ca,
      'etcd-servers': `https://${LOOPBACK}:${ports.etcd}`,
      'etcd-cafile': ca,
      'etcd-certfile': cert,
      'etcd-keyfile': key,
      'kubelet-certificate-authority': ca,
      'kubelet-client-certificate': cert,
      'kubelet-client-key': key,
      'kubelet-preferred-address-types': 'InternalIP',
      'proxy-client-cert-file': cert,
      'proxy-client-key-file': key,
      'service-account-issuer': 'https://kubernetes.default.svc',
      'service-account-key-file': this.pki('service-accounts.key'),
      'service-account-signing-key-file': this.pki('service-accounts.key'),
      ...flags,
    });
    await server.until(() => this.probe(`${this.url}/readyz`), { signal });
  }

  /** Install CRDs first: the garbage collector takes up to 40 s to notice a new one. */
  startControllers(): Program {
    const shared = {
      kubeconfig: this.kubeconfig,
      'secure-port': 0,
      'leader-elect': false,
      'kube-api-qps': 500,
      'kube-api-burst': 1000,
    };
    this.run('kube-scheduler', shared);
    return this.run('kube-controller-manager', {
      ...shared,
      controllers: '*,-node-lifecycle-controller',
      'root-ca-file': this.pki('ca.crt'),
      'service-account-private-key-file': this.pki('service-accounts.key'),
      'flex-volume-plugin-dir': join(this.setup.folder, 'volume-plugins'),
    });
  }

  /** Only etcd holds data, so only etcd is given time. */
  async stopProgram(name: string): Promise<void> {
    const program = this.programs.get(name);
    this.programs.delete(name);
    await program?.stop(name === 'etcd' && !this.setup.disposable ? 5_000 : 0);
  }

  async stop(): Promise<void> {
    for (const name of [...this.programs.keys()].reverse())
      await this.stopProgram(name);
  }

  private pki(name: string): string {
    return join(this.setup.folder, 'pki', name);
  }

  private run(command: string, flags: Flags): Program {
    const { host } = this.setup;
    const args = Object.entries({ ...flags, ...host?.flags[command] }).map(
      ([flag, value]) => `--${flag}=${value}`,
    );
    const program = new Program(command, {
      ...(host?.enter(command, args) ?? { command, args }),
      logFile: join(this.setup.folder, 'logs', `${command}.log`),
      // Keeps `ETCD_*` and proxy settings of the user's shell away from the cluster.
      env: { PATH: process.env.PATH, GOGC: process.env.GOGC },
    });
    this.programs.set(command, program);
    void program.exited.then(async () => {
      if (this.programs.get(command) === program)
        this.reportCrash(await program.failure());
    });
    return program;
  }

  private probe(url: string): Promise<void> {
    const { authority, admin } = this.setup;
    return new Promise((resolve, reject) => {
      https
        .get(
          url,
          {
            ...admin,
            ca: authority.cert,
            agent: false,
            signal: AbortSignal.timeout(5_000),
          },
          response => {
            response.resume();
            if (response.statusCode === 200) resolve();
            else reject(new Error(`${url} answers ${response.statusCode}`));
          },
        )
        .on('error', reject);
    });
  }
}
