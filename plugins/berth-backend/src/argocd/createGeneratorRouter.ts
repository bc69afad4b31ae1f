import { createHash, timingSafeEqual } from 'node:crypto';
import { messageOf, type WatchCache } from '@berth/kube';
import {
  entryOf,
  generatorElements,
  PAAS,
  unknownKey,
  type Paas,
} from '@berth/manifests';
import express, {
  type ErrorRequestHandler,
  type RequestHandler,
  type Response,
  type Router,
} from 'express';
import { readPaasConfig } from '../readPaasConfig';

export const GENERATOR_PATH = '/api/v1/getparams.execute';

/**
 * Argo CD's plugin generator. Argo CD deletes the Applications that a 200 does
 * not list, so any doubt is a 500. Errors are plain text, because it shows
 * Backstage's error bodies as blank.
 */
export function createGeneratorRouter({
  token,
  cache,
}: {
  token: string;
  cache: WatchCache;
}): Router {
  const answer: RequestHandler = (request, response) => {
    let body;
    try {
      body = JSON.parse(String(request.body));
    } catch {
      body = undefined;
    }
    if (typeof body !== 'object' || Array.isArray(body)) {
      fail(response, 400, 'invalid json: the body must be a JSON object');
      return;
    }
    generate(cache, body?.input?.parameters?.capability).then(
      parameters => response.json({ output: { parameters } }),
      error => fail(response, 500, `generation error: ${messageOf(error)}`),
    );
  };
  const unreadable: ErrorRequestHandler = (error, _request, response, _next) =>
    fail(response, 400, `read body error: ${messageOf(error)}`);

  return express
    .Router({ strict: true, caseSensitive: true })
    .post(
      GENERATOR_PATH,
      requireToken(token),
      express.text({ type: () => true, limit: '1mb' }),
      answer,
    )
    .use((_request, response) => fail(response, 404, '404 page not found'))
    .use(unreadable);
}

async function generate(cache: WatchCache, name: unknown): Promise<object[]> {
  if (typeof name !== 'string' || !name)
    throw new Error('input.parameters.capability must name a capability');
  const paases = cache.informer<Paas>(PAAS);
  const { capabilities = {} } = (await readPaasConfig(cache)).spec;
  const capability = entryOf(capabilities, name);
  if (!capability)
    throw new Error(
      `capability ${JSON.stringify(name.slice(0, 100))} ${unknownKey(name, Object.keys(capabilities))}`,
    );
  await paases.synced();
  if (paases.status().state === 'absent')
    throw new Error('the cluster does not serve Paas; install its CRD');
  return generatorElements(paases.list(), name, capability);
}

function requireToken(token: string): RequestHandler {
  // Digests have one length, so the comparison takes the same time for any guess.
  const digest = (text: string) => createHash('sha256').update(text).digest();
  const expected = digest(`Bearer ${token}`);
  return (request, response, next) =>
    timingSafeEqual(digest(request.headers.authorization ?? ''), expected)
      ? next()
      : fail(response, 403, 'forbidden');
}

function fail(response: Response, status: number, message: string): void {
  response.status(status).type('text/plain').send(`${message}\n`);
}
