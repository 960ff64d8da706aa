import { FILE_NAMING, libraries, packages, QUOTED, type Style } from '../habit.js';

export const ruby: Style = {
  comment: /#.*/,
  literal: QUOTED,
  testName: /^test_/,
  manifests: ['Gemfile'],
  habits: [
    {
      topic: 'tests',
      among: 'tests',
      unit: 'files',
      least: 1,
      text: {
        RSpec: /\bRSpec\.\w+|\bexpect\(.*\)\.(?:not_)?to\b/,
        minitest: /< *Mini[Tt]est::/,
        'Rails test cases': /< *Acti(?:ve|on)\w+::\w*Test/,
        'Test::Unit': /< *Test::Unit::/,
      },
      declared: { RSpec: /\brspec\b/, minitest: /\bminitest\b/, 'Test::Unit': /\btest-unit\b/ },
    },
    {
      topic: 'tests',
      lead: 'named',
      among: 'tests',
      unit: 'files',
      least: 2,
      fileNames: { '*_spec.rb': /_spec\.rb$/, '*_test.rb': /_test\.rb$/, 'test_*.rb': /^test_/ },
    },
    {
      topic: 'assertions',
      among: 'tests',
      unit: 'files',
      text: {
        'expect(...).to': /\bexpect\b ?[({]/,
        'assert_*': /^\s*(?:assert|refute)\w*[ (]/,
        'must_*': /\.must_\w+/,
      },
    },
    {
      topic: 'errors',
      lead: 'raise',
      among: 'source',
      unit: 'times',
      text: { $1: /\braise[ (](?:\w*::)*(?!NotImplementedError)([A-Z]\w+)\b(?!::)/ },
    },
    {
      topic: 'logging',
      among: 'source',
      unit: 'files',
      least: 2,
      text: { $1: /\b((?:[A-Z]\w*\.)?logger)\.(?:debug|info|warn|error)\b/ },
    },
    {
      topic: 'modules',
      among: 'source',
      unit: 'imports of own code',
      isChoice: true,
      ownImports: { require_relative: /^\./, 'require by load path': /^\w/ },
    },
    ...libraries({
      HTTP: packages('rails', 'sinatra', 'grape', 'roda', 'rack', 'faraday', 'httparty', 'net/http'),
      CLI: packages('thor', 'optparse', 'gli', 'dry/cli'),
      database: packages('active_record', 'sequel', 'mongoid', 'pg', 'sqlite3', 'redis'),
    }),
    {
      topic: 'test style',
      among: 'tests',
      unit: 'files',
      least: 2,
      text: {
        let: /^\s*let!?\(/,
        'factories (create/build)': /\b(?:create|build)\(:\w/,
        'RSpec doubles': /\b(?:instance_double|double|allow)\(/,
        Mocha: /\.(?:stubs|expects)\(/,
      },
    },
    {
      topic: 'annotations',
      among: 'source',
      unit: 'files',
      view: 'text',
      text: {
        'frozen_string_literal comments': /^# frozen_string_literal: true/,
        'Sorbet signatures': /^\s*sig (?:\{|do)/,
        'YARD types': /^\s*# @(?:param|return)\b.*\[/,
      },
    },
    FILE_NAMING,
  ],
};
