import { paas } from './paasFixtures';

export const REQUESTS = '/clusters/local/project-requests';

/** A Paas that `owner` owns and alone may use. */
export const project = (name, spec, owner = 'shop-team') =>
  paas(
    name,
    { groups: { team: { query: owner } }, ...spec },
    { annotations: { 'berth.dev/owner': owner } },
  );

/** The steps of a request, as the pages take them. */
export function requestsOf(backend) {
  const send = (user, body, query = {}) =>
    backend.as(user).post(REQUESTS).query(query).send(body);
  const details = async (user, name) =>
    (await backend.as(user).get(`/clusters/local/projects/${name}`).expect(200))
      .body;
  const step =
    verb =>
    ({ id, revision }, user = 'platform-admin', reason = undefined) =>
      backend
        .as(user)
        .post(`${REQUESTS}/${id}/${verb}`)
        .send({ revision, reason });
  return {
    send,
    details,
    approve: step('approve'),
    decline: step('decline'),
    withdraw: step('withdraw'),
    read: async ({ id }, user = 'platform-admin') =>
      (await backend.as(user).get(`${REQUESTS}/${id}`).expect(200)).body,
    create: async (user, manifest, more) =>
      (await send(user, { action: 'create', manifest, ...more }).expect(201))
        .body,
    /** The input that replaces these parts of the project's spec. */
    async changeOf(name, spec, user = 'shop-dev') {
      const { manifest, version } = await details(user, name);
      return {
        action: 'change',
        basedOn: version,
        manifest: { ...manifest, spec: { ...manifest.spec, ...spec } },
      };
    },
  };
}
