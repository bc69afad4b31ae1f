import fc from 'fast-check';
import { expand } from './expand';
import { Template } from './Template';
import { TemplateError } from './tokenize';
import { fromJson, GoStruct, TextDict } from './values';

const render = source =>
  new Template(source).render(
    new GoStruct(
      {
        Name: 'shop-web-eu',
        Empty: '',
        Labels: new TextDict([
          ['b', '2'],
          ['a', '1'],
        ]),
        List: ['x', 'y'],
        Nested: fromJson({ a: { b: 1 } }),
      },
      {},
    ),
  );

it.each([
  ['a {{- " b " -}} \n c{{/* no */}}{{- /* no */ -}} d', 'a b cd'],
  [
    '{{ .Labels.a }} {{ .Labels.z }} [{{ index .Labels "z" }}] {{ .Nested.z.y }}',
    '1 <no value> [] <no value>',
  ],
  ['{{ .Empty | default .Name | upper }}', 'SHOP-WEB-EU'],
  [
    '{{ toKebabCase "HTTPServer v2" }} {{ toConstantCase .Name }} {{ toCamelCase .Name }} {{ toPascalCase .Name }}',
    'http-server-v-2 SHOP_WEB_EU shopWebEu ShopWebEu',
  ],
  [
    '{{ sha256Sum "a" | trunc 8 }} {{ md5sum "a" | trunc 8 }} {{ adler32Sum "Wikipedia" }}',
    'ca978112 0cc175b9 300286872',
  ],
  [
    '{{ regexSplit "-" .Name -1 }} {{ regexSplit "-" .Name 2 }} {{ regexSplit "" "ab" -1 }}',
    '[shop web eu] [shop web-eu] [a b]',
  ],
  [
    '{{ (regexFindNamed "(?P<team>[a-z]+)-" .Name).team }} {{ regexFindAll "e." .Name -1 }}',
    'shop [eb eu]',
  ],
  [
    '{{ .Labels | get "a" }}{{ get .Labels "b" }} {{ .List | append "z" | without "x" }} {{ mustFirst .List }}',
    '12 [y z] x',
  ],
  [
    '{{ pathDir "a/../../b/c" }} {{ chunk 2 (untilStep 0 5 2) }}',
    '../b [[0 2] [4]]',
  ],
  [
    '{{ (split "-" .Name)._1 }} {{ (splitn "-" 2 .Name)._1 }} {{ (split "-" "a")._1 }}',
    'web web-eu <no value>',
  ],
  [
    '{{ range $k, $v := .Labels }}{{ if ne $k "z" }}{{ $k }}={{ $v }};{{ end }}{{ end }}',
    'a=1;b=2;',
  ],
  [
    '{{ range .List }}{{ . }}{{ $.Empty }}{{ end }}{{ range list }}x{{ else }}none{{ end }}',
    'xynone',
  ],
  [
    '{{ range $n := 9 }}{{ if eq $n 1 2 }}{{ continue }}{{ else if gt $n 3 }}{{ break }}{{ end }}{{ $n }}{{ end }}',
    '03',
  ],
  ['{{ $x := 1 }}{{ if true }}{{ $x = 2 }}{{ $x := 3 }}{{ end }}{{ $x }}', '2'],
  ['{{ with .Empty }}a{{ else with .Nested.a }}{{ .b }}{{ end }}', '1'],
  [
    '{{ or .Empty "b" (fail "no") }}{{ and .Empty (fail "no") }}{{ not 0 }}',
    'btrue',
  ],
  [
    '{{ printf "%s|%5s|%-3d|%03d|%.2f|%q|%v|%x|%%" "a" "b" 1 -2 1.5 "q" .List 255 }}',
    'a|    b|1  |-02|1.50|"q"|[x y]|ff|%',
  ],
  [
    '{{ .Labels }} {{ print 1 2 "a" 3 }} {{ len "é" }} {{ "}}" }} {{ `a\\n` }}{{ "\\u00e9" }} {{-3}}',
    'map[a:1 b:2] 1 2a3 2 }} a\\né -3',
  ],
  [
    '{{ toYaml .Labels }} {{ toJson .Nested }} {{ "é" | b64enc }} {{ "w6k=" | b64dec }}',
    'a: "1"\nb: "2" {"a":{"b":1}} w6k= é',
  ],
  [
    '{{ .Name | trimPrefix "shop-" | replace "-" "_" | trunc 5 | quote }}{{ "a\\nb" | nindent 1 }}',
    '"web_e"\n a\n b',
  ],
  [
    '{{ regexReplaceAll "(\\\\w+)-(\\\\w+)" .Name "${2}.$1" }} {{ regexMatch "^shop" .Name }}',
    'web.shop-eu true',
  ],
  [
    '{{ $d := dict "a" 1 }}{{ $_ := set $d "b" (list 1 1 2 | uniq) }}{{ keys $d | join "," }} {{ dig "a" "z" "no" .Nested }} {{ has "x" .List }}',
    'a,b no true',
  ],
  ['{{ .Labels.constructor }} {{ get .Nested "__proto__" }}', '<no value> '],
])('renders %j', (source, output) => {
  expect(render(source)).toBe(output);
});

it.each([
  [
    '\n{{ uper .Name }}',
    'line 2: the function "uper" is not known; the closest is "upper"',
  ],
  ['{{ constructor }}', 'is not known'],
  ['{{ if true }}', '{{ end }} is missing'],
  ['{{ .Name', 'not closed'],
  ['{{ if true }}{{ $x := 1 }}{{ end }}{{ $x }}', '$x is not declared'],
  ['{{ .Nmae }}', 'there is no field Nmae'],
  ['{{ .constructor }}', 'there is no field'],
  ['{{ eq 1 "1" }}', 'cannot be compared'],
  ['{{ replace "a" }}', 'needs 3 arguments'],
  ['{{ range 9999 }}{{ range 9999 }}{{ end }}{{ end }}', 'steps'],
  ['{{ repeat 999999999 "ab" }}', 'larger than'],
  ['{{ printf "%999999999s" "" }}', 'larger than'],
  ['{{ $s := "a" }}{{ range 99 }}{{ $s = cat $s $s }}{{ end }}', 'larger than'],
  [
    '{{ $l := list }}{{ range 99 }}{{ $l = list $l $l }}{{ end }}',
    'larger than',
  ],
  ['{{ $d := dict }}{{ set $d "d" $d }}', 'nested'],
  [`{{ ${'('.repeat(9_999)} }}`, 'nested'],
])('refuses template %#', (source, message) => {
  expect(() => render(source)).toThrow(message);
});

it('gives any source an output or a TemplateError', () => {
  const pieces = [
    '{{',
    '}}',
    '{{-',
    '-}}',
    ' ',
    '(',
    ')',
    '|',
    '.',
    '.Name',
    '$',
    '$x',
    ':=',
    ',',
    '"',
    '1',
    'if',
    'else',
    'end',
    'range',
    'list',
    'index',
  ];
  const outcomeOf = source => {
    try {
      return typeof render(source) === 'string';
    } catch (error) {
      return error instanceof TemplateError;
    }
  };
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces), { maxLength: 12 }),
      parts =>
        outcomeOf(`{{ ${parts.join(' ')} }}`) && outcomeOf(parts.join('')),
    ),
    { seed: 1, numRuns: 3_000 },
  );
});

it.each([
  [
    't',
    'a: 1\nb: [x]',
    [
      ['t-a', 1],
      ['t-b', ['x']],
    ],
  ],
  ['', 'a: 1', [['a', 1]]],
  ['t', '{"": 1}', [['t', 1]]],
  [
    't',
    '[a, b]',
    [
      ['t-0', 'a'],
      ['t-1', 'b'],
    ],
  ],
  ['t', ' \n', []],
  ['t', '"12"\n', [['t', '"12"\n']]],
  ['t', 'a: b: c', [['t', 'a: b: c']]],
])('expands the template %j with the output %j', (name, output, entries) => {
  expect(expand(name, output)).toEqual(entries);
});
