<testsuite name="Mocha Tests" tests="6" failures="0" errors="2" skipped="1" time="0.008">
<testcase classname="total" name="counts &#x3C;all&#x3E; &#x26; more" file="/ci/shop/test/cart.test.js" time="0.001"/>
<testcase classname="total" name="takes 1 prices" file="/ci/shop/test/cart.test.js" time="0"/>
<testcase classname="total" name="takes 2 prices" file="/ci/shop/test/cart.test.js" time="0.004"><failure>2 == 1

      + expected - actual

      -2
      +1
      
AssertionError [ERR_ASSERTION]: 2 == 1
</failure></testcase>
<testcase classname="total when empty" name="works" file="/ci/shop/test/cart.test.js" time="0.001"><failure>0 == 1

      + expected - actual

      -0
      +1
      
AssertionError [ERR_ASSERTION]: 0 == 1
</failure></testcase>
<testcase classname="Cart" name="works" file="/ci/shop/test/cart.test.js" time="0"/>
<testcase classname="Cart" name="waits" file="/ci/shop/test/cart.test.js" time="0"><skipped/></testcase>
</testsuite>
