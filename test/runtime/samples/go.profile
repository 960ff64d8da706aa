mode: set
example.com/shop/tax/cart.go:3.18,5.2 1 1
example.com/shop/cart/cart.go:5.30,7.23 2 1
example.com/shop/cart/cart.go:7.23,9.3 1 0
example.com/shop/cart/cart.go:10.2,10.26 1 1
example.com/shop/cart/cart.go:13.24,15.2 1 0
example.com/shop/cart/cart.go:17.16,17.28 1 1
example.com/shop/cart/cart.go:19.35,21.16 2 1
example.com/shop/cart/cart.go:21.16,23.3 1 0
