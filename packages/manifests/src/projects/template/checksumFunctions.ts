import { md5, sha1 } from '@noble/hashes/legacy';
import { sha256, sha512 } from '@noble/hashes/sha2';
import { bytesToHex, type CHash } from '@noble/hashes/utils';
import { asText, type TemplateFunction } from './values';

const hexOf =
  (hash: CHash): TemplateFunction =>
  text =>
    bytesToHex(hash(asText(text)));

export const checksumFunctions: Record<string, TemplateFunction> = {
  md5Sum: hexOf(md5),
  sha1Sum: hexOf(sha1),
  sha256Sum: hexOf(sha256),
  sha512Sum: hexOf(sha512),
  adler32Sum(text) {
    let [low, high] = [1, 0];
    for (const byte of new TextEncoder().encode(asText(text))) {
      low = (low + byte) % 65_521;
      high = (high + low) % 65_521;
    }
    return String(high * 65_536 + low);
  },
};
