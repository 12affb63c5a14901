// Exercises calls, objects, arrays, strings, regular expressions and JSON. The last value is the checksum.
var seed = 7;

function random(limit) {
  seed = seed * 16807 % 2147483647;
  return seed % limit;
}

function partitions(total, largest) {
  if (total === 0) return 1;
  if (total < 0 || largest === 0) return 0;
  return partitions(total - largest, largest) + partitions(total, largest - 1);
}

function Account(index) {
  this.name = "account" + index;
  this.balance = random(1000);
}

Account.prototype.pay = function (other, amount) {
  this.balance -= amount;
  other.balance += amount;
};

function trade(count, payments) {
  var accounts = [];
  for (var i = 0; i < count; i++) accounts.push(new Account(i));
  while (payments--) accounts[random(count)].pay(accounts[random(count)], random(50));
  return accounts.sort(function (a, b) { return a.balance - b.balance || (a.name < b.name ? -1 : 1); });
}

function distinctWords(text) {
  var seen = {};
  text.replace(/[a-z]+\d*/g, function (word) { seen[word.toUpperCase()] = true; });
  return Object.keys(seen).length;
}

var text = JSON.stringify(trade(6000, 120000));
[partitions(41, 41), distinctWords(text), JSON.parse(text)[0].name, text.length].join(" ");
