# Orders, refunds and complaints. Copy it with: sshm events service > mine.yaml
# Count by `status`: a refund that was asked for is `requested`, and one that was made `happened`.

refund:
  - verbs: [退款, 退钱, 退费, 退还, 退差价, 返款, 返现, refund, reimburse, repay]
    fields: &giving {party: A0, to: A2, what: A1, amount: MONEY, when: DATE}
  - verbs: [退, 退回]
    with: [钱, 款, 费, 押金, 定金, 差价, 元, 块]
    fields: *giving

return_goods:
  verbs: [退货, 寄回, 拒收, send back]
  fields: &goods {party: A0, what: A1, when: DATE}

replace:
  verbs: [换货, 换新, 更换, 调换, 补发, 重发, replace, replacement, exchange]
  fields: *giving

compensate:
  verbs: [赔偿, 补偿, 赔付, 赔, 赔钱, 理赔, compensate, compensation]
  fields: *giving

charge:
  verbs: [扣费, 扣款, 扣钱, 收费, 多收, 多扣, 加收, 收取, charge, overcharge]
  fields: *giving

ship:
  verbs: [发货, 寄出, 出库, ship, dispatch]
  fields: *goods

deliver:
  verbs: [送达, 送到, 到货, 送货, 配送, 派送, 签收, 收货, deliver, delivery]
  fields: *goods

lose:
  verbs: [弄丢, 丢失, 丢件, 寄丢, 遗失, 漏发, 少发, 漏送, lose]
  fields: *goods

break:
  verbs: [破损, 损坏, 坏, 坏掉, 摔坏, 压坏, 碎, 变质, 发霉, 死机, break, damage]
  fields: {what: [A1, A0], when: DATE}

repair:
  verbs: [维修, 修理, 修好, 返修, 送修, 报修, repair, fix]
  fields: *goods

cancel:
  verbs: [取消, 退订, 退单, 砍单, cancel, cancellation]
  fields: *goods

complain:
  verbs: [投诉, 举报, complain, complaint]
  fields: {party: A0, to: A2, what: A1, when: DATE}

reply:
  verbs: [回复, 答复, 回应, 回电, 理, 理睬, 搭理, reply, respond, response]
  fields: {party: A0, to: [A2, A1], when: DATE}

apologise:
  verbs: [道歉, 致歉, apologise, apologize, apology]
  fields: {party: A0, to: [A2, A1], when: DATE}
