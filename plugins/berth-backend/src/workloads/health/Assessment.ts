import {
  addressesOf,
  diagnose,
  Inventory,
  partsOf,
  templateOf,
  uidOf,
  verdictOn,
  type Diagnosis,
  type Facts,
  type Finding,
  type Item,
  type Verdict,
  type Workload,
} from '@berth/health';
import { inTurn, refOf, type Live, type ObjectRef } from '@berth/kube';
import type {
  HealthItem,
  HealthItemType,
  HealthProblem,
} from '@berth/plugin-berth-common';
import type {
  JudgedKind,
  Judgement,
  Running,
} from '../../platform/clusters/contributions';
import { remembered } from '../../platform/remembered';
import { combine, plain, problemFrom, type Outcome } from './outcomes';
import { batchesOf, type Batch } from './ranking';

/** One row, with all that it is made of. */
export interface Thing extends Outcome {
  /** The object that stands for it. */
  root: Item;
  parts: ReadonlySet<Item>;
  item: HealthItem;
}

const UNREADABLE: Verdict = {
  state: 'unknown',
  summary: 'It has a shape that Berth does not expect',
};
const RUNS_NOTHING: Verdict = { state: 'unknown', summary: 'It runs no pods' };

/** Rows share parts, so many workloads that all match the same Services cost their product. */
const MAX_SIZE = 250_000;
const TOO_TANGLED = plain(
  'unknown',
  `The workloads of its namespace have over ${MAX_SIZE.toLocaleString('en')} parts between them, which is more than Berth judges`,
);

const isBroken = ({ level }: Pick<Finding, 'level'>) => level === 'broken';

/** The health of all that runs in one namespace, at one moment, from what one sort of viewer may read. */
export class Assessment {
  /** Its rows, each batch by name. */
  batches: Batch[] = [];
  /** The parts of all rows together, which is what it cost. */
  size = 0;
  private readonly byRoot = new Map<Item, Thing>();
  private readonly diagnoses: Diagnosis[];
  private readonly diagnosesOf = new Map<Item, Diagnosis[]>();
  private readonly problems = new Map<Diagnosis, HealthProblem>();

  static async of(
    cluster: string,
    namespace: string,
    objects: { item: Item; judged?: JudgedKind }[],
    around: Pick<Facts, 'events' | 'sees'>,
  ): Promise<Assessment> {
    const inventory = await inTurn(
      () =>
        new Inventory(new Map(objects.map(({ item }) => [uidOf(item), item]))),
    );
    const facts = { ...around, inventory, now: Date.now() };
    const assessment = await inTurn(
      () => new Assessment(cluster, namespace, facts),
    );
    for (const { item, judged } of objects) {
      if (!judged) continue;
      let judgement: Judgement | undefined;
      try {
        judgement = await inTurn(() =>
          judged.judge(item.object as Live, facts),
        );
      } catch {
        judgement = { verdict: UNREADABLE, withoutPods: UNREADABLE };
      }
      if (judgement) await assessment.add(item, judged.type, judgement);
    }
    await assessment.addTheRest();
    return assessment;
  }

  private constructor(
    private readonly cluster: string,
    readonly namespace: string,
    readonly facts: Facts,
  ) {
    this.diagnoses = diagnose(facts);
    for (const diagnosis of this.diagnoses)
      for (const item of new Set([diagnosis.subject, ...diagnosis.pods]))
        remembered(this.diagnosesOf, item, () => []).push(diagnosis);
  }

  get things(): Thing[] {
    return [...this.byRoot.values()];
  }

  get running(): Running[] {
    return this.things.map(({ root, item, parts }) => ({
      item,
      object: root.object as Live,
      pods: [...parts].flatMap(part =>
        part.type === 'pods' ? part.object : [],
      ),
    }));
  }

  thingOf(item: Item): Thing | undefined {
    return this.byRoot.get(item);
  }

  /** By the API group and not the version, as a page may know an object by an older one. */
  find({ apiVersion, kind, name }: ObjectRef): Thing | undefined {
    const [group] = apiVersion.split('/');
    return this.things.find(
      ({ item: { object } }) =>
        object.name === name &&
        object.kind === kind &&
        object.apiVersion.split('/')[0] === group,
    );
  }

  /** Of some objects, such as an entity's. Each row among them speaks for its parts. */
  ofObjects(uids: string[]): Outcome | undefined {
    const found = uids.flatMap(uid => this.facts.inventory.get(uid) ?? []);
    const things = found.flatMap(item => this.byRoot.get(item) ?? []);
    const covered = new Set(things.flatMap(({ parts }) => [...parts]));
    const rest = found.filter(item => !covered.has(item));
    return combine([
      ...things,
      ...[this.outcomeOf(partsOf(rest, this.facts.inventory)) ?? []].flat(),
    ]);
  }

  /** Workloads that no domain knows, and then faults that are part of nothing, such as a route to nowhere. */
  private async addTheRest(): Promise<void> {
    const { inventory } = this.facts;
    const covered = new Set<Item>();
    const cover = ({ parts }: Thing) =>
      parts.forEach(part => covered.add(part));
    const { Routing: routings = [], ...others } = Object.groupBy(
      this.things,
      ({ item }) => item.type,
    );
    Object.values(others).flat().forEach(cover);
    const addAll = async (roots: Item[]) => {
      for (const root of roots)
        if (!covered.has(root))
          cover(await this.add(root, 'Workload', plainJudgement(root)));
    };
    const workloads = inventory.workloads();
    await addAll([
      ...workloads.filter(item => !inventory.ownerOf(item)),
      ...workloads,
      ...inventory
        .all('pods')
        .filter(({ object }) => object.status?.phase !== 'Succeeded'),
    ]);
    routings.forEach(cover);
    await addAll(this.diagnoses.map(({ subject }) => subject));
    const items = this.things
      .map(({ item }) => item)
      .sort(({ object: a }, { object: b }) =>
        `${a.name} ${a.kind}` < `${b.name} ${b.kind}` ? -1 : 1,
      );
    this.batches = batchesOf(items);
  }

  private async add(
    root: Item,
    type: HealthItemType,
    judgement: Judgement,
  ): Promise<Thing> {
    const { holds = [], version, schedule } = judgement;
    const { inventory } = this.facts;
    const { parts, outcome } = await inTurn(() => {
      if (this.size > MAX_SIZE)
        return {
          parts: new Set([root, ...inventory.podsOf(root)]),
          outcome: TOO_TANGLED,
        };
      const all = partsOf([root, ...holds], inventory);
      return { parts: all, outcome: this.outcomeOf(all, { root, judgement })! };
    });
    this.size += parts.size;
    const { cluster } = this;
    const item = {
      ...outcome,
      cluster,
      type,
      object: refOf(root.object),
      version,
      schedule,
    };
    const thing = { ...outcome, root, parts, item };
    this.byRoot.set(root, thing);
    return thing;
  }

  private outcomeOf(
    parts: ReadonlySet<Item>,
    own?: { root: Item; judgement: Judgement },
  ): Outcome | undefined {
    const diagnoses = [
      ...new Set([...parts].flatMap(part => this.diagnosesOf.get(part) ?? [])),
    ];
    const {
      findings = [],
      lastResort,
      verdict,
      withoutPods,
      addresses = [],
    } = own?.judgement ?? {};
    const isExplained = [...findings, ...diagnoses].some(isBroken);
    const stated =
      lastResort && !isExplained ? [lastResort, ...findings] : findings;
    const problems = [
      ...stated.map(finding =>
        problemFrom(this.cluster, own!.root.object, finding),
      ),
      ...diagnoses.map(diagnosis => this.problemOf(diagnosis)),
    ].sort((a, b) => Number(isBroken(b)) - Number(isBroken(a)));
    const seen = verdictOn(parts, problems, this.facts);
    const prevails = seen?.state === 'degraded' || seen?.state === 'unknown';
    const final = (prevails ? seen : verdict) ?? seen ?? withoutPods;
    return (
      final && {
        state: final.state,
        summary: final.summary,
        problems,
        addresses: [...new Set([...addresses, ...addressesOf(parts)])],
      }
    );
  }

  /** A fault that several rows share is one object, so that a roll-up tells it once. */
  private problemOf(diagnosis: Diagnosis): HealthProblem {
    const { subject, pods } = diagnosis;
    return remembered(this.problems, diagnosis, () =>
      problemFrom(this.cluster, subject.object, diagnosis, pods),
    );
  }
}

function plainJudgement(item: Item): Judgement {
  const pod = item.type === 'pods' ? item.object : templateOf(item as Workload);
  return {
    withoutPods: RUNS_NOTHING,
    version: pod?.spec?.containers[0]?.image,
    schedule: item.type === 'cronjobs' ? item.object.spec?.schedule : undefined,
  };
}
