# The words that bills print, by what they mean. Case, accents, spaces and punctuation do not matter.
# Each list goes: English and Malay; German, French, Spanish, Italian, Portuguese, Dutch, Swedish; Chinese and Japanese.

total: [total, totals, tot, ttl, tl, jumlah,
  summe, gesamt, totale, totaal, totalt, summa, importe,
  合计, 合計, 总额, 总价, 總額, 共计]
final: [grand total, net total, nett total, total net amount, total payable, amount payable, amt payable, total to pay, to pay,
  invoice total, order total, total paid, total charged, final total, total refund, refund total, new charges,
  gesamtbetrag, gesamtsumme, rechnungsbetrag, endbetrag, endsumme, zahlbetrag, zu zahlen, bruttobetrag, total ttc, montant ttc,
  net a payer, a payer, total a pagar, a pagar, total factura, importe total, totale complessivo, totale documento, totale fattura,
  da pagare, valor total, te betalen, totaalbedrag, factuurbedrag, att betala,
  总计, 總計, 总金额, 總金額, 实付, 實付, 应付, 應付, 应收, 應收, 价税合计, お会計, お買上, 請求金額, 請求額, 領収金額, 総合計]
due: [amount due, amt due, balance due, total due, bal due, balance, due, outstanding, amount owing, remaining,
  restbetrag, offener betrag, reste a payer, solde, saldo, pendiente, openstaand, nog te betalen, kvar att betala,
  待付, 未付, 尚欠, 未払]
amount: [amount, amt, sale, purchase, nett,
  betrag, brutto, montant, importo, valor, bedrag, belopp,
  金额, 金額]
subtotal: [subtotal, subtot, subttl, sub tl, merchandise, mdse, items total, item total,
  zwischensumme, sous total, subtotale, subtotaal, delsumma, mellansumma,
  小计, 小計]
# Before tax.
net: [net, excl, excluding, exclusive, ex, before, pre tax, without, untaxed,
  netto, nettobetrag, nettosumme, ohne, exkl, ht, hors, base imponible, sin, imponibile, sem, exclusief,
  不含税, 未税, 税抜, 外税対象]
inclusive: [incl, inc, including, includes, included, inclusive, with, of which,
  inkl, enthalten, enthaltene, davon, darin, ttc, dont, incluido, di cui, inclusa, incluso, inclusief, waarvan, varav,
  含税, 其中, 税込, 内]
tax: [tax, taxes, tx, sales tax, vat, gst, hst, pst, qst, sst, cgst, sgst, igst, cukai, stax,
  mwst, ust, mehrwertsteuer, umsatzsteuer, steuer, tva, tps, tvq, taxe, iva, impuesto, impuestos, imposta, imposto, btw, moms,
  税额, 稅額, 税金, 增值税, 營業稅, 消費税, 税額, 外税, 内税, 税]
tip: [tip, tips, gratuity, grat,
  trinkgeld, pourboire, propina, mancia, gorjeta, fooi, dricks,
  小费, 小費, チップ]
fee: [service charge, serv charge, service chg, svc chg, svc, service, fee, surcharge, shipping, delivery, freight, postage, handling,
  versand, versandkosten, pfand, livraison, frais, envio, servicio, spedizione, coperto, servizio, frete, verzendkosten, frakt,
  服务费, 服務費, 运费, 配送费, 打包费, サービス料, 送料]
discount: [discount, disc, coupon, voucher, promo, promotion, rebate, off, diskaun,
  rabatt, nachlass, remise, reduction, descuento, dto, sconto, desconto, korting,
  折扣, 优惠, 優惠, 折让, 値引, 割引]
rounding: [rounding, round, rounded, rnd, adj, adjustment, round off,
  rundung, arrondi, redondeo, arrotondamento, arredondamento, afronding, avrundning, oresavrundning,
  抹零, 端数]
paid: [cash, tender, tendered, tend, paid, payment, payments, received, accepted, visa, mastercard, master, mc, amex, american express,
  discover, card, debit, credit, eftpos, paypal, deposit, tunai,
  bar, gegeben, bargeld, karte, ec, bezahlt, anzahlung, especes, carte, cb, regle, acompte, efectivo, tarjeta, entregado, pagado,
  contanti, contante, pagamento, bancomat, dinheiro, cartao, pago, contant, pin, betaald, kontant, kort, mottaget, betalt,
  现金, 現金, 实收, 實收, 收款, 支付, 付款, 微信, お預り, お預かり, クレジット]
change: [change, change due, chg, baki,
  ruckgeld, wechselgeld, zuruck, rendu, monnaie, cambio, vuelto, resto, troco, wisselgeld, terug, vaxel, tillbaka,
  找零, 找回, 找续, お釣, おつり, 釣銭]
count: [qty, quantity, items, item, units, pcs, count, guests,
  anzahl, artikel, articles, articulos, articoli, itens, aantal, antal,
  数量, 件数, 點數, 点数]
# Amounts that are no part of the sum.
aside: [saving, savings, saved, points, taxable, cash back, previous balance, per person, supplies,
  gespart, punkte, economie, ahorro, punti,
  积分, 余额, 节省, 対象, ポイント]
suggestion: [suggested, suggestion, suggestions, tip guide, gratuity guide, for your convenience, quick guide]
summary: [summary, analysis, breakdown]
# The till's own notes.
heading: [order, table, server, cashier, clerk, host, register, reg, store no, branch]
# They add nothing to a label.
filler: [the, charge, charges, your, of, for, sales, state, local, city, county, payable, rate, after, take out, dine in, eat in, no, and, in,
  de, du, del, da, en, zzgl, 等]

date: [date, dated, invoice date, date of issue, issue date, issued, receipt date, bill date, statement date, transaction date,
  datum, rechnungsdatum, date de facture, date de facturation, facture du, fecha, data, factuurdatum, fakturadatum,
  日期, 时间, 時間, 开票日期, 日付, 発行日, 請求日]
due_date: [due date, date due, payment due, pay by, due on, due by, payable by,
  fallig, falligkeit, falligkeitsdatum, zahlbar bis, echeance, date limite, vencimiento, scadenza, vencimento, vervaldatum,
  forfallodatum, forfallodag,
  到期日, 付款期限, 支払期限, 支払期日]
other_date: [birth, dob, born, order date, ordered, delivery date, delivered, ship date, shipped, expiry, expires, exp, valid, until,
  return by, returns, period, check in, check out, since, booking date, service date,
  geburtsdatum, lieferdatum, bestelldatum, gultig, naissance, commande, nacimiento, pedido, nascita, ordine, nascimento,
  geboortedatum, orderdatum, besteldatum, leverdatum, fodelsedatum, leveransdatum,
  出生, 有效, 下单, 生年月日, 有効, 注文日]
invoice_number: [invoice number, invoice no, invoice nr, invoice id, inv no, receipt number, receipt no, bill number, bill no, doc no,
  rechnungsnummer, rechnung nr, rechnungs nr, beleg nr, bon nr, facture n, numero de facture, n de facture, factura n,
  numero de factura, n factura, fattura n, numero fattura, fatura n, factuurnummer, factuur nr, fakturanummer, faktura nr, kvitto nr,
  发票号码, 發票號碼, 小票号, 单号, 流水号, 請求書番号, 伝票番号]
# The kind of document. With # or a number after it, it labels that number.
title: [invoice, tax invoice, receipt, bill, check, cash sale, cash memo, statement, copy, duplicate, original, refund, simplified, official, page,
  rechnung, quittung, kassenbon, facture, ticket, factura, recibo, fattura, scontrino, fatura, factuur, faktura, kvitto,
  发票, 發票, 小票, 收据, 收據, 領収書, 領収証, 請求書, レシート]
greeting: [welcome to, welcome, thank you for shopping at, thank you for choosing, thank you for visiting, thanks for shopping at,
  thank you, thanks, willkommen bei, willkommen, bienvenue, bienvenido, benvenuti, welkom, valkommen,
  欢迎光临, 歡迎光臨, いらっしゃいませ]
customer: [bill to, billed to, ship to, sold to, invoice to, customer, client, guest name, patient, attn,
  kunde, cliente, klant, factuuradres, kund, 购买方, 客户, 御中, 様]
company: [sdn bhd, s b, company, sl, bhd, ltd, limited, llc, llp, inc, corp, corporation, plc, pte, pty, enterprise, trading,
  gmbh, sarl, sas, srl, spa, ltda, lda, bv,
  公司, 超市, 商店, 餐厅, 株式会社]
street: [street, st, road, rd, avenue, ave, blvd, boulevard, drive, dr, highway, hwy, lane, suite, floor, jalan, jln, lot, taman, tel, phone,
  fax, www, strasse, rue, calle, via, rua, straat, gatan, 电话, 地址]
