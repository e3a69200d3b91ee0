# Deals, money and disputes between companies. Copy it with: sshm events business > mine.yaml
# The types share their columns: `party` did it, to or with `target`.

acquire:
  - verbs: [收购, 并购, 兼并, 买下, 购得, 吞并, 接盘, 竞购, 入主, 吸收合并, 私有化, acquire, acquisition, take over, takeover, buy out]
    fields: &deal {party: A0, target: A1, counterparty: A2, amount: MONEY, share: PERCENT, when: DATE}
  - verbs: [购买, 购入, 受让, 取得, 获得, 拿下, 竞得, 摘得, 接手, 买, buy, purchase]
    with: &stakes [股权, 股份, 份额, 资产, 控制权, 控股权, 子公司, stake, shares, company, business, unit]
    fields: *deal

invest:
  - verbs: [投资, 增资, 注资, 入资, 入股, 参股, 领投, 跟投, 参投, 增持, 认购, 买入, 举牌, 加仓, 增仓, 新进, 重仓]
    fields: &stake {party: A0, target: [A1, A2], amount: MONEY, share: PERCENT, when: DATE}
  - verbs: [购买, 申购]
    with: [理财, 基金, 债券, 股票, 信托, 存款, 凭证]
    fields: *stake
  - verbs: [设立, 成立, 组建]
    with: [合资, 子公司, 基金]
    fields: *stake
  - verbs: [invest, investment]
    fields: {party: A0, target: [A2, A1], amount: MONEY, share: PERCENT, when: DATE}

sell:
  - verbs: [出售, 转让, 减持, 剥离, 抛售, 卖出, 出让, 清仓, divest, sell off]
    fields: *deal
  - verbs: [卖, 卖掉, sell, sale]
    with: *stakes
    fields: *deal

raise_funds:
  - verbs: [融资, 募资, 筹资, 募集, 筹集, funding, financing]
    fields: &funds {party: A0, counterparty: A2, amount: MONEY, when: DATE}
  - verbs: [raise]
    with: [million, billion, funding, funds, capital]
    fields: *funds

pledge:
  verbs: [质押, 抵押]
  fields: *deal

win_contract:
  - verbs: [中标]
    fields: &contract {party: A0, target: A1, counterparty: A2, amount: MONEY, when: DATE}
  - verbs: [win]
    with: [contract, tender]
    fields: *contract

sign:
  - verbs: [签署, 签订, 签约, 签下, 续签]
    fields: *contract
  - verbs: [签, 达成, sign]
    with: [协议, 合同, 合作, agreement, contract, deal]
    fields: *contract

sue:
  - verbs: [起诉, 状告, 控告, 反诉, 上诉, 诉, 告上, 诉讼, 公诉, 仲裁, 起诉状, 起诉书, 诉状, 诉讼状, 官司, 指控, 索赔, sue, lawsuit]
    fields: &suit {party: A0, target: A1, amount: MONEY, when: DATE}
  - verbs: [告]
    with: [法庭, 法院, 公堂]
    fields: *suit

rule:
  verbs: [判决, 裁定, 判令, 裁决, 宣判, 判处, 判定, 改判, 终裁, 驳回]
  fields: {court: A0, ruling: A1, when: DATE}

fine:
  verbs: [罚款, 处罚, 罚, 罚没, 重罚, fine]
  fields: {party: A0, target: [A2, A1], amount: MONEY, when: DATE}

resign:
  verbs: [辞职, 辞任, 辞去, 离职, 卸任, 离任, resign, resignation, step down]
  fields: {party: [A0, A1], when: DATE}

lay_off:
  - verbs: [裁员, 裁掉, 解雇, 辞退, 开除, lay off, layoffs]
    fields: &cuts {party: A0, target: A1, share: PERCENT, when: DATE}
  - verbs: [dismiss]
    with: [staff, employee, worker, workforce, executive, manager, director, officer, chief]
    fields: *cuts

go_bankrupt:
  verbs: [破产, 倒闭, 破产重整, 破产清算, bankruptcy]
  fields: {party: [A1, A0], when: DATE}
