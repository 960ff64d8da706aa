import { expect, test } from 'vitest';
import { conventionsOf } from '../../src/analysis/conventions/conventions.js';
import { openProject } from '../support/ask.js';
import { snapshotOf } from '../support/graph.js';

test('symbols have signatures without values, summaries and visibility, and a wrapping module is none', async () => {
  const snapshot = await snapshotOf(`-- cart.rb --
module Shop
  # Holds lines.
  # More follows.
  class Cart < Base
    TOKEN = 'secret'
    attr_accessor :owner
    def initialize(owner, key = 'secret', size: 1) = @owner = owner
    class << self
      def load; end
      private
      def read; end
    end
    # Adds up.
    protected def total; end
    def named; end
    private :named
  end
end
describe(Cart) { it('adds') {} }`);
  const described = snapshot
    .symbolsIn('cart.rb')
    .slice(1)
    .map(({ id, kind, visibility, signature, summary }) =>
      [`${visibility} ${kind} ${id.slice(8)}`, signature, summary].filter(Boolean).join(' | '),
    );
  expect(described).toEqual([
    'public class Cart | class Cart < Base | Holds lines.',
    'public constant Cart.TOKEN | TOKEN',
    'public property Cart.owner | attr_accessor :owner',
    'public property Cart.owner= | attr_accessor :owner=',
    'public constructor Cart.initialize | def initialize(owner, key = …, size: …)',
    'private field Cart.@owner | @owner',
    'public method Cart.load | def self.load',
    'private method Cart.read | def self.read',
    'protected method Cart.total | def total | Adds up.',
    'private method Cart.named | def named',
    'local test Cart~2 | describe Cart',
    "local test Cart.adds | it 'adds'",
  ]);
});

test('long chains do not overflow the stack', async () => {
  const snapshot = await snapshotOf(`-- long.rb --
def last; end
a${'.b(1)'.repeat(5000)}
a${" + 'b'".repeat(5000)}
if a${' && b'.repeat(5000)}${'\nelsif c'.repeat(2000)}
end
last`);
  expect(snapshot.edgesIn('long.rb').map(({ name }) => name)).toEqual(['last']);
});

test('the house style is measured', async () => {
  const files = Array.from(Array(12).keys()).map(
    (n) => `-- lib/job_${n}.rb --
# frozen_string_literal: true
require 'faraday'
# raise Commented
class Job${n}
  def run = raise(Shop::Refused, 'no')
end
-- spec/job_${n}_spec.rb --
RSpec.describe(Job${n}) { it('runs') { expect(1).to be 1 } }
`,
  );
  const { project, snapshot } = await openProject(files.join(''));
  const said = (await conventionsOf(project, snapshot(), () => {})).map(({ statement }) => statement).join('\n');
  for (const habit of ['RSpec', '*_spec.rb', 'expect(...).to', 'raise Refused', 'faraday', 'frozen_string_literal'])
    expect(said).toContain(habit);
  expect(said).not.toContain('Commented');
});
