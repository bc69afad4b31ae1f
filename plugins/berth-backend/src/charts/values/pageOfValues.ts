import {
  describePath,
  maskedMerge,
  writeInline,
  type Setting,
  type Source,
} from '@berth/manifests';
import type {
  AppSetting,
  AppValue,
  PageQuery,
} from '@berth/plugin-berth-common';
import { pageOf } from '../../platform/http/paging';
import { workerTask } from '../../platform/workers/WorkerTask';
import { parseSeen } from './parseSeen';
import type { Sighting } from './sightLayers';

const MAX_PAGE = 5_000;
const MAX_OVERRIDDEN = 20;
const MAX_TEXT_LENGTH = 2_000;

/** A page of `AppValue`s, as JSON. It holds no value of a Secret, and none at all while a layer is broken. */
async function pageOfValues({
  sightings,
  query,
}: {
  sightings: Sighting[];
  query: PageQuery;
}): Promise<Buffer> {
  const loaded = await parseSeen(sightings);
  const sources = loaded.some(({ fault }) => fault)
    ? []
    : maskedMerge(loaded.map(({ layer }) => layer!)).sources();
  const settingOf = (setting: Setting | Source): AppSetting => {
    const { kind, namespace, name, role } = loaded[setting.layer].ref;
    return {
      name: nameOf(setting),
      value: describeValue(setting, loaded[setting.layer].layer!.secret),
      layer: { kind, namespace, name, role },
      line: setting.line,
    };
  };
  const { items, total } = pageOf(
    sources,
    { ...query, limit: Math.min(query.limit ?? MAX_PAGE, MAX_PAGE) },
    {
      keyOf: (source: Source) => nameOf(source),
      textOf(source) {
        const { name, value, layer } = settingOf(source);
        return `${name} ${value} ${layer.name}`;
      },
    },
  );
  const values = items.map((source): AppValue => ({
    ...settingOf(source),
    overrode: source.overrode.slice(0, MAX_OVERRIDDEN).map(settingOf),
    overrodeCount: source.overrode.length,
  }));
  return Buffer.from(JSON.stringify({ items: values, total }));
}

function nameOf({ path }: Setting | Source): string {
  return shortened(describePath(path.map(shortened)));
}

function describeValue({ value }: Setting | Source, isMask: boolean): string {
  if (value === undefined) return '{…}';
  return shortened(
    isMask && typeof value === 'string' ? value : writeInline(value),
  );
}

function shortened(text: string): string {
  return text.length > MAX_TEXT_LENGTH
    ? `${text.slice(0, MAX_TEXT_LENGTH).toWellFormed()}…`
    : text;
}

export const PAGE_OF_VALUES = workerTask(__filename, pageOfValues);
