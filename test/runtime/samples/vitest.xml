<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="6" failures="2" errors="0" time="0.023506197">
    <testsuite name="test/cart.test.js" tests="6" failures="2" errors="0" skipped="1" time="0.023506197">
        <testcase classname="test/cart.test.js" name="total &gt; counts &lt;all&gt; &amp; more" time="0.00251998">
        </testcase>
        <testcase classname="test/cart.test.js" name="total &gt; when empty &gt; works" time="0.015626889">
            <failure message="0 == 1" type="AssertionError">
AssertionError: 0 == 1

- Expected
+ Received

- 1
+ 0

 ❯ test/cart.test.js:11:14
            </failure>
            <failure message="0 == 1" type="AssertionError">
AssertionError: 0 == 1

- Expected
+ Received

- 1
+ 0

 ❯ test/cart.test.js:11:14
            </failure>
        </testcase>
        <testcase classname="test/cart.test.js" name="total &gt; takes 1 prices" time="0.000139298">
        </testcase>
        <testcase classname="test/cart.test.js" name="total &gt; takes 2 prices" time="0.000548859">
            <failure message="2 == 1" type="AssertionError">
AssertionError: 2 == 1

- Expected
+ Received

- 1
+ 2

 ❯ test/cart.test.js:16:14
            </failure>
            <failure message="2 == 1" type="AssertionError">
AssertionError: 2 == 1

- Expected
+ Received

- 1
+ 2

 ❯ test/cart.test.js:16:14
            </failure>
        </testcase>
        <testcase classname="test/cart.test.js" name="Cart &gt; works" time="0.000178536">
        </testcase>
        <testcase classname="test/cart.test.js" name="Cart &gt; waits" time="0">
            <skipped/>
        </testcase>
    </testsuite>
</testsuites>
