const DEPTH = 10;

/** Each row has the `gold` files and the `ranked` ones. acc@k needs all gold files in the top k, and hit@k one. */
export function summarize(rows) {
  const places = rows.map(({ gold, ranked }) => {
    const top = [...new Set(ranked)].slice(0, DEPTH);
    return gold.map((file) => top.indexOf(file) + 1 || Infinity);
  });
  const mean = (valueOf) => places.reduce((sum, each) => sum + valueOf(each), 0) / places.length;
  return {
    acc1: mean((each) => 100 * (Math.max(...each) <= 1)),
    acc5: mean((each) => 100 * (Math.max(...each) <= 5)),
    hit1: mean((each) => 100 * (Math.min(...each) <= 1)),
    hit5: mean((each) => 100 * (Math.min(...each) <= 5)),
    mrr: mean((each) => 1 / Math.min(...each)),
  };
}

export function meanOf(summaries) {
  const mean = (key) => summaries.reduce((sum, each) => sum + each[key], 0) / summaries.length;
  return Object.fromEntries(Object.keys(summaries[0]).map((key) => [key, mean(key)]));
}

export const METRIC_HEADINGS = ['acc@1', 'acc@5', 'hit@1', 'hit@5', 'MRR'];

export function cellsOf({ acc1, acc5, hit1, hit5, mrr }) {
  return [...[acc1, acc5, hit1, hit5].map((value) => value.toFixed(1)), mrr.toFixed(3)];
}
