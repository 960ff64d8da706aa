<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="6" failures="3" skipped="1">
	<testsuite name="example.com/shop/cart" tests="5" failures="3" errors="0" id="0" skipped="1" time="0.007">
		<properties>
			<property name="coverage.statements.pct" value="66.70"></property>
		</properties>
		<testcase name="TestTotal" classname="example.com/shop/cart" time="0.000">
			<failure message="Failed"></failure>
		</testcase>
		<testcase name="TestTotal/one_price" classname="example.com/shop/cart" time="0.000"></testcase>
		<testcase name="TestTotal/wrong" classname="example.com/shop/cart" time="0.000">
			<failure message="Failed"><![CDATA[    cart_test.go:12: <bad> & wrong]]></failure>
		</testcase>
		<testcase name="TestOne" classname="example.com/shop/cart" time="0.000">
			<failure message="Failed"><![CDATA[    cart_test.go:22: first try]]></failure>
		</testcase>
		<testcase name="TestLater" classname="example.com/shop/cart" time="0.000">
			<skipped message="Skipped"><![CDATA[    cart_test.go:26: ]]></skipped>
		</testcase>
	</testsuite>
	<testsuite name="example.com/shop/tax" tests="1" failures="0" errors="0" id="1" time="0.008">
		<properties>
			<property name="coverage.statements.pct" value="100.00"></property>
		</properties>
		<testcase name="TestTotal" classname="example.com/shop/tax" time="0.000"></testcase>
	</testsuite>
</testsuites>
