<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="6" failures="2" errors="0" time="0.623">
  <testsuite name="total" errors="0" failures="2" skipped="1" time="0.591" tests="6">
    <testcase classname="total counts &lt;all&gt; &amp; more" name="total counts &lt;all&gt; &amp; more" time="0.002">
    </testcase>
    <testcase classname="total when empty works" name="total when empty works" time="0.006">
      <failure>assert.equal(received, expected)

Expected value to be equal to:
  1
Received:
  0
</failure>
    </testcase>
    <testcase classname="total takes 1 prices" name="total takes 1 prices" time="0">
    </testcase>
    <testcase classname="total takes 2 prices" name="total takes 2 prices" time="0">
      <failure>assert.equal(received, expected)

Expected value to be equal to:
  1
Received:
  2
</failure>
    </testcase>
    <testcase classname="Cart works" name="Cart works" time="0.001">
    </testcase>
    <testcase classname="Cart waits" name="Cart waits" time="0">
      <skipped/>
    </testcase>
  </testsuite>
</testsuites>