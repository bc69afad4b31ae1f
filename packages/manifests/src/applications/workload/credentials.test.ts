import { looksLikeCredential } from './credentials';

it.each([
  ['DB_PASSWORD', 'hunter2', true],
  ['PGPASSWORD', '1234', true],
  ['stripeApiKey', 'abc', true],
  ['SMTP_PASS', 'abc', true],
  ['DATABASE_URL', 'postgres://shop:hunter2@db:5432/shop', true],
  ['CACHE', 'redis://:hunter2@cache', true],
  ['CONNECTION', 'Server=db;User Id=shop;Password=hunter2', true],
  ['PEM', '-----BEGIN RSA PRIVATE KEY-----\nabc', true],
  ['DB_PASSWORD', '', false],
  ['DB_PASSWORD', '$(OTHER)', false],
  ['DATABASE_URL', 'postgres://shop:$(PASSWORD)@db:5432/shop', false],
  ['DATABASE_URL', 'postgres://db:5432/shop?user=a@b', false],
  ['TOKEN_URL', 'https://login.example.com/token', false],
  ['GOOGLE_APPLICATION_CREDENTIALS', '/var/run/key.json', false],
  ['REQUIRE_TOKEN', 'true', false],
  ['CACHE_BYPASS', 'images', false],
  ['SORT_KEY', 'name', false],
])('says whether %s=%j looks like a credential', (name, value, expected) => {
  expect(looksLikeCredential(name, value)).toBe(expected);
});
