# What people did, and what police and courts did to them. Copy it with: sshm events law > mine.yaml
# The types share their columns: `party` did it to `target`.

steal:
  verbs: [盗窃, 窃取, 盗取, 盗走, 偷走, 窃得, 盗得, 偷, 扒窃, 盗, steal, theft]
  fields: &taking {party: A0, target: A2, what: A1, amount: MONEY, when: DATE, where: AM-LOC}

rob:
  verbs: [抢劫, 抢走, 抢夺, 劫取, 抢得, 劫得]
  fields: *taking

defraud:
  - verbs: [骗取, 骗得, 骗走, 侵占, 挪用, 贪污, embezzle]
    fields: *taking
  - verbs: [诈骗, 敲诈, 勒索, 敲诈勒索, defraud, rob]
    fields: &harm {party: A0, target: A1, amount: MONEY, when: DATE, where: AM-LOC}

assault:
  verbs: [殴打, 打伤, 砍伤, 刺伤, 捅伤, 撞伤, 捅刺, 击打, 伤害, 袭击, assault, attack, stab, injure]
  fields: *harm

kill:
  verbs: [杀害, 杀死, 打死, 砍死, 捅死, 撞死, kill, murder]
  fields: *harm

traffic:
  verbs: [贩卖, 走私, 倒卖, 销赃, smuggle]
  fields: *taking

take_bribe:
  verbs: [受贿, 收受, 索贿]
  fields: *taking

surrender:
  verbs: [自首, 投案, surrender]
  fields: {party: A0, when: DATE}

arrest:
  verbs: [逮捕, 抓获, 拘留, 刑事拘留, 行政拘留, 刑拘, 拘捕, 抓捕, 批捕, arrest, detain]
  fields: &procedure {party: A0, target: A1, why: AM-CAU, when: DATE}

bail:
  verbs: [取保候审, 监视居住, 保释]
  fields: *procedure

sue:
  verbs: [起诉, 状告, 控告, 诉, 告上, 诉讼, 反诉, sue, lawsuit]
  fields: *procedure

accuse:
  verbs: [指控, accuse]
  fields: *procedure

prosecute:
  verbs: [公诉, prosecute, indict]
  fields: *procedure

appeal:
  - verbs: [上诉, 抗诉]
    fields: &appeal {party: A0, when: DATE}
  - verbs: [appeal]
    with: [against, case, conviction, court, decision, judgment, ruling, sentence, verdict]
    fields: *appeal

sentence:
  - verbs: [判处, 判刑, 改判]
    fields: &penalty {party: A0, target: A2, what: A1, why: AM-CAU, term: DURATION, when: DATE}
  - verbs: [判]
    with: [徒刑, 死刑, 拘役, 管制, 死缓, 年, 个月]
    fields: *penalty
  - verbs: [获刑]
    fields: {target: [A0, A2, A1], why: AM-CAU, term: DURATION, when: DATE}
  - verbs: [sentence, jail, imprison]
    fields: {party: A0, target: A1, what: A2, why: AM-CAU, term: DURATION, when: DATE}

fine:
  verbs: [罚金, 罚款, 处罚金, 罚, fine]
  fields: {party: A0, target: [A2, A1], why: AM-CAU, amount: MONEY, when: DATE}

compensate:
  verbs: [赔偿, 退赔, 赔付, 退赃, 退缴, 返还, compensate, compensation]
  fields: {party: A0, target: A2, what: A1, amount: MONEY, when: DATE}
