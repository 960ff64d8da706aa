import { expect, test } from 'vitest';
import { canRun, commandsOf, openPlanned } from './support.js';

const LIBRARY = `
-- lib/price.rb --
module Price
  def self.net = 1
  def self.tax = 2
end
def mark(name) = File.write(ENV['MARKS'], "#{name}\\n", mode: 'a')
-- .ruby-version --
3.1`;

test.runIf(canRun('rspec', '--version'))('RSpec runs just the planned examples', { timeout: 60_000 }, async () => {
  const { planFor, run } = await openPlanned(`${LIBRARY}
-- spec/price_spec.rb --
require 'price'
RSpec.shared_examples 'priced' do
  it('is shared') { Price.net; mark 'shared' }
end
RSpec.describe Price do
  it 'is net' do
    described_class.net
    mark 'net'
  end
  it('is net of tax') { Price.tax; mark 'tax' }
  context 'with set-up' do
    before { Price.net }
    it { mark 'untitled' }
  end
  context 'elsewhere' do
    it_behaves_like 'priced'
  end
end
-- spec/other_spec.rb --
require 'price'
describe('Other') { it('is net') { mark 'other' } }`);
  const plan = await planFor('lib/price.rb', 'net = 1', 'net = 3');
  expect(commandsOf(plan)).toContain('ruby -c lib/price.rb');
  expect(await run(plan.steps)).toEqual(['net', 'shared', 'untitled']);
  const all = await planFor('.ruby-version', '3.1', '3.2');
  expect(await run(all.steps)).toEqual(['net', 'other', 'shared', 'tax', 'untitled']);
});

test.runIf(canRun('ruby', '-rminitest', '-e', '1'))(
  'minitest runs just the planned tests',
  { timeout: 60_000 },
  async () => {
    const { planFor, run } = await openPlanned(`${LIBRARY}
-- test/test_helper.rb --
require 'minitest/autorun'
require 'price'
-- test/price_test.rb --
require 'test_helper'
class PriceTest < Minitest::Test
  def setup = @ready = 1
  def test_net = (Price.net; mark 'net')
  def test_net_of_tax = (Price.tax; mark 'tax')
end
-- test/titled test.d/titled_test.rb --
require 'test_helper'
describe 'Price' do
  it("isn't $5 (net)") { Price.net; mark 'titled' }
  it('is other') { mark 'other' }
end`);
    expect(await run((await planFor('lib/price.rb', 'net = 1', 'net = 3')).steps)).toEqual(['net', 'titled']);
    expect(await run((await planFor('test/price_test.rb', '= 1', '= 2')).steps)).toEqual(['net', 'tax']);
    expect(await run((await planFor('.ruby-version', '3.1', '3.2')).steps)).toEqual(['net', 'other', 'tax', 'titled']);
    const broken = await planFor('lib/price.rb', 'net = 1', 'net = (1');
    await expect(run(broken.steps.filter(({ kind }) => kind === 'build'))).rejects.toThrow('syntax error');
  },
);

test('plans through Rails and Bundler, with the configured linter', async () => {
  const { planFor } = await openPlanned(`
-- Gemfile --
gem 'rails'
-- bin/rails --
-- config/application.rb --
-- .rubocop.yml --
-- app/models/user.rb --
class User
  def admin? = false
end
-- test/models/user_test.rb --
class UserTest < ActiveSupport::TestCase
  test('is no admin') { refute User.new.admin? }
  test('adds') { assert 1 + 1 }
end`);
  expect(commandsOf(await planFor('app/models/user.rb', 'false', 'nil')).sort()).toEqual([
    "bin/rails test test/models/user_test.rb -n '/is[\\s_]+no[\\s_]+admin$/'",
    'bundle exec rubocop --force-exclusion app/models/user.rb',
    'ruby -c app/models/user.rb',
  ]);
});
