<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="9" failures="5" errors="0" time="0.872678">
	<testsuite tests="8" failures="5" skipped="1" time="0.004000" name="example.com/shop/cart">
		<properties>
			<property name="go.version" value="go1.26.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/shop/cart" name="TestTotal/wrong" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTotal/wrong&#xA;    cart_test.go:12: &lt;bad&gt; &amp; wrong&#xA;--- FAIL: TestTotal/wrong (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop/cart" name="TestTotal" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTotal&#xA;--- FAIL: TestTotal (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop/cart" name="TestOne" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestOne&#xA;    cart_test.go:22: first try&#xA;--- FAIL: TestOne (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop/cart" name="TestTotal/wrong" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTotal/wrong&#xA;    cart_test.go:12: &lt;bad&gt; &amp; wrong&#xA;--- FAIL: TestTotal/wrong (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop/cart" name="TestTotal" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTotal&#xA;--- FAIL: TestTotal (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop/cart" name="TestLater" time="0.000000">
			<skipped message="=== RUN   TestLater&#xA;    cart_test.go:26: &#xA;--- SKIP: TestLater (0.00s)&#xA;"></skipped>
		</testcase>
		<testcase classname="example.com/shop/cart" name="TestTotal/one_price" time="0.000000"></testcase>
		<testcase classname="example.com/shop/cart" name="TestOne" time="0.000000"></testcase>
	</testsuite>
	<testsuite tests="1" failures="0" time="0.005000" name="example.com/shop/tax">
		<properties>
			<property name="go.version" value="go1.26.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/shop/tax" name="TestTotal" time="0.000000"></testcase>
	</testsuite>
</testsuites>