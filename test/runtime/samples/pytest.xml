<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="3" skipped="1" tests="10" time="0.184"><testcase classname="tests.test_cart" name="test_total[one]" time="0.003" /><testcase classname="tests.test_cart" name="test_total[two]" time="0.001" /><testcase classname="tests.test_cart" name="test_total[a.b::c[0]]" time="0.002"><failure message="TypeError: unsupported operand type(s) for +: 'int' and 'str'">prices = 'a.b::c'

    @pytest.mark.parametrize("prices", [[1], [1, 2], "a.b::c"], ids=["one", "two", "a.b::c[0]"])
    def test_total(prices):
&gt;       assert total(prices) &gt; 0
               ^^^^^^^^^^^^^

tests/test_cart.py:12: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

prices = 'a.b::c'

    def total(prices):
        """Adds up."""
        count = len(prices)
        if count &gt; 100:
            return -1
&gt;       return sum(prices)
               ^^^^^^^^^^^
E       TypeError: unsupported operand type(s) for +: 'int' and 'str'

shop/cart.py:9: TypeError</failure></testcase><testcase classname="tests.test_cart" name="test_retry" time="0.002" /><testcase classname="tests.test_cart" name="test_retry" time="0.001" /><testcase classname="tests.test_cart.TestCart" name="test_total" time="0.001" /><testcase classname="tests.test_cart.TestCart.TestInner" name="test_later" time="0.001"><skipped type="pytest.skip" message="unconditional skip">/ci/shop/tests/test_cart.py:26: unconditional skip</skipped></testcase><testcase classname="tests.test_cart.CartCase" name="test_shared" time="0.002"><failure message="assert 0 == 1&#10; +  where 0 = total([])">self = &lt;tests.test_cart.CartCase testMethod=test_shared&gt;

    def test_shared(self):
&gt;       assert total([]) == 1
E       assert 0 == 1
E        +  where 0 = total([])

tests/test_cart.py:33: AssertionError</failure></testcase><testcase classname="tests.test_cart.CartCase" name="test_steps" time="0.008"><failure message="AssertionError: 2 != 1">self = &lt;tests.test_cart.CartCase testMethod=test_steps&gt;

    def test_steps(self):
        for step in (1, 2):
            with self.subTest(step=step):
&gt;               self.assertEqual(step, 1)
E               AssertionError: 2 != 1

tests/test_cart.py:40: AssertionError</failure></testcase></testsuite></testsuites>