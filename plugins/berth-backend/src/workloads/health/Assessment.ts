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
import { refOf, type Live, type ObjectRef } from '@berth/kube';
import type {
  HealthItem,
  HealthItemType,
  HealthProblem,
} from '@berth/plugin-berth-common';
import type {
  JudgedKind,
  Judgement,
} from '../../platform/clusters/contributions';
import { remembered } from '../../platform/remembered';
import { combine, problemFrom, type Outcome } from './outcomes';
import { batchesOf, type Batch } from './ranking';

/** One row, with all that it is made of. */
interface Thing extends Outcome {
  parts: ReadonlySet<Item>;
  item: HealthItem;
}

const UNREADABLE: Verdict = {
  state: 'unknown',
  summary: 'It has a shape that Berth does not expect',
};
const RUNS_NOTHING: Verdict = { state: 'unknown', summary: 'It runs no pods' };

const isBroken = ({ level }: Pick<Finding, 'level'>) => level === 'broken';

/** The health of all that runs in one namespace, at one moment, from what one sort of viewer may read. */
export class Assessment {
  /** Its rows, each batch by name. */
  batches: Batch[] = [];
  private readonly things = new Map<Item, Thing>();
  private readonly diagnoses: Diagnosis[];
  private readonly diagnosesOf = new Map<Item, Diagnosis[]>();
  private readonly problems = new Map<Diagnosis, HealthProblem>();

  static async of(
    cluster: string,
    namespace: string,
    objects: { item: Item; judged?: JudgedKind }[],
    around: Pick<Facts, 'events' | 'sees'>,
  ): Promise<Assessment> {
    const inventory = new Inventory(
      new Map(objects.map(({ item }) => [uidOf(item), item])),
    );
    const facts = { ...around, inventory, now: Date.now() };
    const assessment = new Assessment(cluster, namespace, facts);
    for (const { item, judged } of objects) {
      if (!judged) continue;
      let judgement: Judgement | undefined;
      try {
        judgement = await judged.judge(item.object as Live, facts);
      } catch {
        judgement = { verdict: UNREADABLE, withoutPods: UNREADABLE };
      }
      if (judgement) assessment.add(item, judged.type, judgement);
    }
    assessment.addTheRest();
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

  get outcomes(): Outcome[] {
    return [...this.things.values()];
  }

  /** By the API group and not the version, as a page may know an object by an older one. */
  find({ apiVersion, kind, name }: ObjectRef): Thing | undefined {
    const [group] = apiVersion.split('/');
    return [...this.things.values()].find(
      ({ item: { object } }) =>
        object.name === name &&
        object.kind === kind &&
        object.apiVersion.split('/')[0] === group,
    );
  }

  /** Of some objects, such as an entity's. Each row among them speaks for its parts. */
  ofObjects(uids: string[]): Outcome | undefined {
    const found = uids.flatMap(uid => this.facts.inventory.get(uid) ?? []);
    const things = found.flatMap(item => this.things.get(item) ?? []);
    const covered = new Set(things.flatMap(({ parts }) => [...parts]));
    const rest = found.filter(item => !covered.has(item));
    return combine([
      ...things,
      ...[this.outcomeOf(partsOf(rest, this.facts.inventory)) ?? []].flat(),
    ]);
  }

  /** Workloads that no domain knows, and then faults that are part of nothing, such as a route to nowhere. */
  private addTheRest(): void {
    const { inventory } = this.facts;
    const covered = new Set<Item>();
    const cover = ({ parts }: Thing) =>
      parts.forEach(part => covered.add(part));
    const { Routing: routings = [], ...others } = Object.groupBy(
      this.things.values(),
      ({ item }) => item.type,
    );
    Object.values(others).flat().forEach(cover);
    const add = (item: Item) => {
      if (!covered.has(item))
        cover(this.add(item, 'Workload', plainJudgement(item)));
    };
    const workloads = inventory.workloads();
    workloads.filter(item => !inventory.ownerOf(item)).forEach(add);
    workloads.forEach(add);
    inventory
      .all('pods')
      .filter(({ object }) => object.status?.phase !== 'Succeeded')
      .forEach(add);
    routings.forEach(cover);
    this.diagnoses.forEach(({ subject }) => add(subject));
    const items = [...this.things.values()]
      .map(({ item }) => item)
      .sort(({ object: a }, { object: b }) =>
        `${a.name} ${a.kind}` < `${b.name} ${b.kind}` ? -1 : 1,
      );
    this.batches = batchesOf(items);
  }

  private add(root: Item, type: HealthItemType, judgement: Judgement): Thing {
    const { holds = [], version, schedule } = judgement;
    const parts = partsOf([root, ...holds], this.facts.inventory);
    const outcome = this.outcomeOf(parts, { root, judgement })!;
    const { cluster } = this;
    const item = {
      ...outcome,
      cluster,
      type,
      object: refOf(root.object),
      version,
      schedule,
    };
    const thing = { ...outcome, parts, item };
    this.things.set(root, thing);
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
