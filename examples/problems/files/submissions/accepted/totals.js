const fs = require("fs");

const [sales, report] = process.argv.slice(2);
if (!fs.existsSync(sales)) process.exit(2);
const totals = {};
for (const line of fs.readFileSync(sales, "utf8").split("\n").filter(Boolean)) {
  const [product, amount] = line.split(",");
  totals[product] = (totals[product] ?? 0) + Number(amount);
}
const products = Object.keys(totals).sort();
fs.writeFileSync(report, products.map((product) => `${product},${totals[product]}\n`).join(""));
console.log(products.length, "products");
