import { FieldValue } from '../workloads/FieldValue';

const HOSTNAME = /^[a-z0-9.-]+$/;

export function Hostnames({ hostnames }: { hostnames: string[] }) {
  return (
    <>
      {hostnames.map(host => (
        <div key={host}>
          {HOSTNAME.test(host) ? (
            <FieldValue value={`https://${host}`} />
          ) : (
            host
          )}
        </div>
      ))}
    </>
  );
}
